import { KeywordError } from '@keytruss/core';
import { SaxesParser } from 'saxes';
import { collapseSpaces } from './citation.ts';
import type { PubmedFields } from './pubmed-citation.ts';

/** An article, a book or a deletion. */
export interface PubmedElement {
  fields: PubmedFields;
  pmidVersion: number;
  deleted: boolean;
}

type Attributes = Record<string, string | undefined>;

/** Takes an element's text. `parent` holds the attributes of the element around it. */
type Reader = (into: PubmedElement, text: string, attributes: Attributes, parent: Attributes) => void;

/** A step of the paths that we read. Elements are matched by path, since `PMID` also stands in comments on others. */
interface Step {
  children: Map<string, Step>;
  read?: Reader;
}

function first(name: 'title' | 'bookTitle' | 'vernacularTitle' | 'journal' | 'date'): Reader {
  return ({ fields }, text) => (fields[name] ||= text);
}

function addSection(sections: string | undefined, text: string): string {
  return sections && text ? `${sections}\n\n${text}` : sections || text;
}

const pmid: Reader = (element, text, { Version }) => {
  element.fields.pmid = text;
  element.pmidVersion = Number.parseInt(Version ?? '', 10) || 1;
};
const doi: Reader = ({ fields }, text, { IdType, EIdType, ValidYN }) => {
  if ((IdType ?? EIdType) === 'doi' && ValidYN !== 'N') fields.doi ||= text;
};
const keyword: Reader = ({ fields }, text, _, { Owner }) =>
  (Owner === 'NOTNLM' ? fields.authorKeywords : fields.otherKeywords).push(text);
const otherAbstract: Reader = ({ fields }, text, _, { Language: language = 'eng' }) => {
  const last = fields.otherAbstracts.at(-1);
  if (last?.language === language) last.text = addSection(last.text, text);
  else fields.otherAbstracts.push({ language, text });
};

const ARTICLE: Record<string, Reader> = {
  ArticleTitle: first('title'),
  VernacularTitle: first('vernacularTitle'),
  'Abstract/AbstractText': ({ fields }, text) => (fields.abstract = addSection(fields.abstract, text)),
  Language: ({ fields }, text) => fields.languages.push(text),
};

const READERS: Record<string, Record<string, Reader>> = {
  'PubmedArticle/MedlineCitation': {
    PMID: pmid,
    'OtherAbstract/AbstractText': otherAbstract,
    'KeywordList/Keyword': keyword,
    'MeshHeadingList/MeshHeading/DescriptorName': ({ fields }, text) => fields.mesh.push(text),
  },
  'PubmedArticle/MedlineCitation/Article': {
    ...ARTICLE,
    'Journal/Title': first('journal'),
    'Journal/JournalIssue/PubDate/Year': first('date'),
    'Journal/JournalIssue/PubDate/MedlineDate': first('date'),
    ELocationID: doi,
  },
  'PubmedArticle/PubmedData': { 'ArticleIdList/ArticleId': doi },
  'PubmedBookArticle/BookDocument': {
    ...ARTICLE,
    PMID: pmid,
    'Book/BookTitle': first('bookTitle'),
    'Book/PubDate/Year': first('date'),
    'KeywordList/Keyword': keyword,
    'ArticleIdList/ArticleId': doi,
  },
  DeleteCitation: { PMID: pmid },
  DeleteDocument: { PMID: pmid },
};

const ROOT: Step = { children: new Map() };
const UNREAD: Step = { children: new Map() };
for (const [prefix, readers] of Object.entries(READERS)) {
  for (const [path, read] of Object.entries(readers)) {
    let step = ROOT;
    for (const name of `${prefix}/${path}`.split('/')) {
      const child = step.children.get(name) ?? { children: new Map() };
      step.children.set(name, child);
      step = child;
    }
    step.read = read;
  }
}

function emptyElement(deleted: boolean): PubmedElement {
  const fields = { otherAbstracts: [], languages: [], authorKeywords: [], otherKeywords: [], mesh: [] };
  return { fields, pmidVersion: 1, deleted };
}

/** The articles, books and deletions in a fragment of PubMed XML. Text within inline markup is kept. */
export function readPubmedElements(xml: string): PubmedElement[] {
  const elements: PubmedElement[] = [];
  const steps = [ROOT];
  const tags: { name: string; attributes: Attributes }[] = [];
  /** The text so far of the element being read, if we are in one. */
  let text: string | undefined;

  const parser = new SaxesParser({ fragment: true, position: false, xmlns: false } as const);
  const onText = (part: string): void => {
    if (text === undefined) return;
    // White space between MathML's elements is only layout.
    text += tags[tags.length - 1].name.startsWith('mml:') ? part.trim() : part;
  };
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('opentag', (tag) => {
    const step = steps[steps.length - 1].children.get(tag.name) ?? UNREAD;
    if (tags.length === 0 && step === UNREAD) parser.fail(`<${tag.name}> is no PubMed record.`);
    // A list of deletions gives an element for each PMID.
    const isDeletion = tags.length < 2 && (tags[0] ?? tag).name.startsWith('Delete');
    if (isDeletion ? step.read : tags.length === 0) elements.push(emptyElement(isDeletion));
    if (step.read) text = '';
    steps.push(step);
    tags.push(tag);
  });
  parser.on('closetag', ({ attributes }) => {
    tags.pop();
    const read = steps.pop()?.read;
    if (!read) return;
    read(elements[elements.length - 1], collapseSpaces(text ?? ''), attributes, tags[tags.length - 1].attributes);
    text = undefined;
  });
  parser.on('error', (cause) => {
    throw new KeywordError('INVALID_FILE', `the XML is cut off or malformed: ${cause.message}`, { cause });
  });
  parser.write(xml).close();
  return elements;
}
