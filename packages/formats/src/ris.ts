import { KeywordError } from '@keytruss/core';
import { type Citation, toDocument, yearIn } from './citation.ts';
import { doiIn, exportText } from './export-text.ts';
import type { Format } from './format.ts';
import { splitPieces } from './split-pieces.ts';
import { boundariesAtTag, type TaggedField, taggedFields, valuesOf } from './tagged-text.ts';

const TAG = /^([A-Z][A-Z0-9])(?:\s{2}[-–—]\s?|\s-(?:\s|$))/;
/** Databases whose `KW` holds their own index terms, with nothing to tell the authors' keywords from them. */
const INDEXING_SOURCE = /embase|scopus|ebsco|proquest|ovid|medline|pubmed|\bnlm\b|psycinfo|cinahl/i;

function splitKeywords(
  fields: readonly TaggedField[],
  source: string,
): Pick<Citation, 'authorKeywords' | 'indexTerms'> {
  // EndNote gives one tag, and then a term a line.
  const terms = fields
    .flatMap(({ tag, lines }) => (tag === 'KW' ? lines.flatMap((line) => line.split(';')) : []))
    .map((term) => term.trim());
  // A star marks a major heading of a thesaurus, and every MeSH list on people has "Humans".
  if (INDEXING_SOURCE.test(source) || terms.some((term) => /(^|\/)\*|^Humans$/.test(term))) {
    return { authorKeywords: [], indexTerms: terms.map((term) => term.replaceAll('*', '')) };
  }
  // Web of Science appends its Keywords Plus, in capitals.
  const end = source.includes('WOS:') ? terms.findLastIndex((term) => term !== term.toUpperCase()) + 1 : terms.length;
  return { authorKeywords: terms.slice(0, end), indexTerms: terms.slice(end) };
}

function citationOf(fields: readonly TaggedField[]): Citation {
  const all = (...tags: string[]): string[] => tags.flatMap((tag) => valuesOf(fields, tag));
  const source = all('DB', 'DP', 'AN', 'UR').join(' ');
  const databases = all('DB', 'DP').join(' ');
  const pmid = [
    ...all('PM'),
    ...(/embase/i.test(databases) ? all('C5') : /medline|pubmed|\bnlm\b/i.test(databases) ? all('AN', 'ID') : []),
    ...(/scopus/i.test(databases) ? all('C2') : []),
    /(?:pubmed\.ncbi\.nlm\.nih\.gov|nih\.gov\/pubmed)\/(\d+)/.exec(source)?.[1] ?? '',
  ].find((value) => /^\d+$/.test(value));
  const doi = all('DO', 'DI', 'L3', 'M3').map(doiIn).find(Boolean);
  // A bare `ID` is a reference manager's row number, which the next export uses again.
  const accession = all('AN')[0]?.split(';')[0] ?? /[?&](?:eid|AN|id)=([\w.-]+)/.exec(source)?.[1];
  const keywords = splitKeywords(fields, source);
  return {
    id: pmid ?? doi ?? accession ?? all('ID').find((id) => databases || !/^\d{1,6}$/.test(id)),
    ...exportText(
      [...valuesOf(fields, 'TI', 'T1', 'CT', 'BT'), ...all('TT')],
      valuesOf(fields, 'AB', 'N2'),
      all('LA')[0],
    ),
    ...keywords,
    meta: {
      journal: all('JF', 'T2', 'JO', 'JA', 'J2')[0],
      year: yearIn(all('PY', 'Y1', 'DA')[0]),
      doi,
      indexTerms: keywords.indexTerms,
    },
  };
}

export const ris: Format = {
  async *split(bytes, options) {
    let last: Buffer | undefined;
    for await (const pieces of splitPieces(bytes, boundariesAtTag('TY'), options)) {
      if (pieces.length > 0) last = pieces[pieces.length - 1].bytes;
      yield pieces;
    }
    if (last && !/^ER *-/m.test(last.toString('latin1'))) {
      throw new KeywordError('INVALID_FILE', 'the file is cut off: its last record has no "ER  -" line');
    }
  },
  parse(piece, context) {
    const fields = taggedFields(piece, TAG);
    // Words above the first record.
    if (fields.length === 0) return [];
    if (fields.filter(({ tag }) => tag === 'ER').length > 1) {
      throw new KeywordError('INVALID_RECORD', 'two records run together; the second has no "TY  -" line');
    }
    return [{ record: toDocument(citationOf(fields), context, piece.length) }];
  },
};
