import { type Citation, cleanAbstract, cleanTitle, yearIn } from './citation.ts';

/** A PubMed record's fields, as both its XML and its text form give them. */
export interface PubmedFields {
  pmid?: string;
  title?: string;
  bookTitle?: string;
  vernacularTitle?: string;
  abstract?: string;
  otherAbstracts: { language: string; text: string }[];
  /** Those of the article, not of its title and abstract here. */
  languages: string[];
  authorKeywords: string[];
  /** Keywords by others than the authors, such as NASA's indexers. */
  otherKeywords: string[];
  mesh: string[];
  journal?: string;
  date?: string;
  doi?: string;
}

const ENGLISH = 'eng';
/** NLM's codes for the other languages that keywords can be extracted from. */
const EXTRACTABLE = new Set(['fre', 'ger', 'spa', 'ita', 'por', 'dut', 'rus']);

/** A document has one language: English where there is an English abstract, and otherwise what gives the most text. */
function chooseText(fields: PubmedFields): Pick<Citation, 'title' | 'text' | 'language'> & { englishTitle?: string } {
  const { languages } = fields;
  const title = cleanTitle(fields.title || fields.bookTitle);
  const vernacularTitle = cleanTitle(fields.vernacularTitle);
  const others = fields.otherAbstracts
    .map(({ language, text }) => ({ language, text: cleanAbstract(text) }))
    .filter(({ text }) => text);
  const articleLanguage = languages.find((language) => language !== ENGLISH) ?? ENGLISH;

  const text = cleanAbstract(fields.abstract) || others.find(({ language }) => language === ENGLISH)?.text;
  if (text) return { title: title || (articleLanguage === ENGLISH ? vernacularTitle : ''), text, language: 'en' };

  const usable = others.filter(({ language }) => EXTRACTABLE.has(language) || !title);
  const other = usable.find(({ language }) => languages.includes(language)) ?? usable[0];
  if (other) return { ...other, title: languages.includes(other.language) ? vernacularTitle : '', englishTitle: title };

  if (title || !vernacularTitle) return { title, text: '', language: 'en' };
  return { title: vernacularTitle, text: '', language: articleLanguage };
}

export function pubmedCitation(fields: PubmedFields, version?: number): Citation {
  const { title, text, language, englishTitle } = chooseText(fields);
  const { pmid, authorKeywords, mesh, doi } = fields;
  return {
    id: pmid,
    title,
    text,
    language,
    version,
    authorKeywords,
    indexTerms: [...mesh, ...fields.otherKeywords],
    meta: { journal: fields.journal ?? fields.bookTitle, year: yearIn(fields.date), doi, mesh, englishTitle },
  };
}
