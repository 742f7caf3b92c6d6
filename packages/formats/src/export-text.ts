import { decodeHTMLStrict } from 'entities/decode';
import { type Citation, cleanAbstract, cleanTitle, collapseSpaces } from './citation.ts';

/** English function words that are no words in the other languages that we read. */
const ENGLISH_WORDS = /(?<!\p{L})(the|and|with|that|this|from|were|are|by|which|for|among|between)(?!\p{L})/giu;
const NOTICE =
  /©|\bCopyright\s(?:©|\(c\)|\d{4}|of\s.{1,150}\sis\sthe\sproperty\sof)|\(c\)\s(?:19|20)\d\d\b|\(Psyc\w+\sDatabase\sRecord|\[(?:Author\sAbstract|Abstract\sfrom\s\w+)\]/gi;
const MAX_NOTICE_LENGTH = 700;

function englishShare(text: string): number {
  return (text.match(ENGLISH_WORDS)?.length ?? 0) / text.split(/\s/).length;
}

function looksEnglish(text: string): boolean {
  return englishShare(text) > 0.04;
}

/** Databases append the publisher's copyright line to the abstract. */
function withoutNotice(abstract: string): string {
  NOTICE.lastIndex = Math.max(0, abstract.length - MAX_NOTICE_LENGTH);
  for (let match = NOTICE.exec(abstract); match; match = NOTICE.exec(abstract)) {
    const before = abstract.slice(0, match.index).trimEnd();
    // It follows a full sentence, unlike the sign after a product's name. One that leads an abstract has no clear end.
    if (/[.!?)\]"”]$/.test(before) || (before === '' && /^Copyright\sof/.test(abstract))) return before;
  }
  return abstract;
}

function decode(text: string): string {
  return collapseSpaces(decodeHTMLStrict(text.replace(/<\/?(i|b|em|sub|sup|inf)>/g, '')));
}

/**
 * The title and text of a database's export, which may give both in several languages. Its language field is that of
 * the article, while the abstract is mostly English all the same, so the text itself has the last word.
 */
export function exportText(
  titles: string[],
  abstracts: string[],
  articleLanguage?: string,
): Pick<Citation, 'title' | 'text' | 'language'> {
  const names = titles.map((title) => cleanTitle(decode(title))).filter(Boolean);
  const texts = abstracts.map((abstract) => withoutNotice(cleanAbstract(decode(abstract)))).filter(Boolean);
  const language = articleLanguage?.split(/[;,]/)[0].trim();
  if (texts.some(looksEnglish)) {
    // Several abstracts are translations, or else paragraphs, of which a short one may lack function words.
    const english = texts.filter((text) => looksEnglish(text) || /^[ -~]{1,200}$/.test(text));
    // The first title is the article's own, and translations follow.
    const translations = language && !/^en/i.test(language) && names.length > 1 ? names.slice(1) : names.slice(0, 1);
    const title = translations.find(looksEnglish) ?? translations[0] ?? '';
    return { title, text: english.join('\n\n'), language: 'en' };
  }
  const isTranslated = texts.length === 0 && (titles[0]?.startsWith('[') || looksEnglish(names[0] ?? ''));
  return { title: names[0] ?? '', text: texts.join('\n\n'), language: isTranslated ? 'en' : language };
}

/** The DOI in a value such as `https://doi.org/10.1000/x`, or in a link resolver's address. */
export function doiIn(value = ''): string | undefined {
  const isLink = /[?&]id=doi:/.test(value);
  const doi = (isLink ? /doi:(10\.[^&\s]+)/ : /\b(10\.\d{4,9}\/\S+)/).exec(value)?.[1];
  return isLink && doi ? (new URLSearchParams(`doi=${doi}`).get('doi') ?? undefined) : doi;
}
