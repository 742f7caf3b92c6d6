import type { RecordOptions } from './read-options.ts';

/** Column names, in lower case and without spaces or signs. An earlier name is preferred. */
const NAMES = {
  id: ['id', 'documentid', 'docid'],
  pmid: ['pmid', 'pubmedid', 'medlinepmid'],
  doi: ['doi', 'openurllink'],
  accession: ['eid', 'utuniquewosid', 'uniquewosid', 'embaseaccessionid', 'pui', 'accessionnumber'],
  title: ['title', 'articletitle', 'documenttitle', 'primarytitle'],
  text: ['text', 'abstract', 'abstractnote', 'abstracttext', 'body', 'content'],
  keywords: ['authorkeywords', 'keywords', 'keyword'],
  language: ['language', 'languageoforiginaldocument', 'articlelanguage'],
  version: ['version'],
  deleted: ['deleted'],
  journal: ['journal', 'sourcetitle', 'journalbook', 'publicationtitle'],
  year: ['year', 'publicationyear'],
};

export type Role = keyof typeof NAMES;

/** Web of Science's tab-delimited files have two-letter tags, among which `ID` is Keywords Plus. */
const WOS_TAGS: Record<string, string> = {
  pm: 'pmid',
  di: 'doi',
  ut: 'uniquewosid',
  ti: 'title',
  ab: 'abstract',
  de: 'authorkeywords',
  id: 'keywordsplus',
  la: 'language',
  so: 'sourcetitle',
  py: 'year',
};
const INDEX_TERMS = /^(index(ed)?keywords|keywordsplus|mesh(terms|headings)?|emtree\w+)$/;
const DATABASE_COLUMN = /^(eid|pui|journalbook|(ut)?uniquewosid|embaseaccessionid|sourcetitle|emtree\w+)$/;
const DELIMITERS = [',', '\t', ';', '|'];
const MAX_LINES_ABOVE = 50;

export interface TableHeader {
  delimiter: string;
  /** Whether quotes can enclose a cell, or are only text. */
  isQuoted: boolean;
  /** The header's line, from 1, and the offset of the byte at which it starts. */
  line: number;
  offset: number;
  names: string[];
  columns: Partial<Record<Role, number>>;
  indexTermColumns: number[];
  /** The table is a bibliographic database's export. */
  isExport: boolean;
}

export function columnKey(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** The column that the user named for a role. */
export function chosenName(role: string, options: RecordOptions): string | undefined {
  return options[`${role}Field` as 'idField'];
}

function readHeader(row: string, delimiter: string, options: RecordOptions): Omit<TableHeader, 'line' | 'offset'> {
  const names = row
    .replace(/"[^"]*"/g, (quoted) => quoted.slice(1, -1).replaceAll(delimiter, ' '))
    .split(delimiter)
    .map((name) => name.trim());
  const written = names.map(columnKey);
  const isWos = written.includes('ti') && (written.includes('ut') || written.includes('pt'));
  // Embase calls the authors' own "Author Keywords". Any other keywords there are from its thesaurus.
  const isEmbase = written.some((key) => key.startsWith('emtree'));
  const synonyms: Record<string, string> = isWos ? WOS_TAGS : isEmbase ? { keywords: 'indexkeywords' } : {};
  const keys = written.map((key) => (Object.hasOwn(synonyms, key) ? synonyms[key] : key));
  const found = Object.entries(NAMES).map(([role, known]): [string, number] => {
    const chosen = chosenName(role, options);
    if (chosen) return [role, written.indexOf(columnKey(chosen))];
    return [role, keys.indexOf(known.find((name) => keys.includes(name)) ?? known[0])];
  });
  return {
    delimiter,
    isQuoted: !(isWos && delimiter === '\t'),
    names,
    columns: Object.fromEntries(found.filter(([, index]) => index >= 0)),
    indexTermColumns: keys.flatMap((key, index) => (INDEX_TERMS.test(key) ? [index] : [])),
    isExport: keys.some((key) => DATABASE_COLUMN.test(key)),
  };
}

/** The line near the top, and the delimiter, that give a title or text column and the most other known ones. */
export function findHeader(head: Buffer, options: RecordOptions): TableHeader | undefined {
  let best: TableHeader | undefined;
  let offset = 0;
  const lines = head.toString('latin1').split(/(?<=\n|\r(?!\n))/, MAX_LINES_ABOVE);
  for (const [index, { length }] of lines.entries()) {
    const row = head.toString('utf8', offset, offset + length);
    for (const delimiter of DELIMITERS.filter((sign) => sign === ',' || row.includes(sign))) {
      const header = { ...readHeader(row, delimiter, options), line: index + 1, offset };
      const hasContent = header.columns.title !== undefined || header.columns.text !== undefined;
      if (hasContent && Object.keys(header.columns).length > Object.keys(best?.columns ?? {}).length) best = header;
    }
    if (best && best.names.length > 1 && Object.keys(best.columns).length > 1) break;
    offset += length;
  }
  return best;
}
