import { KeywordError } from '@keytruss/core';
import { collapseSpaces, toDocument } from './citation.ts';
import type { Format } from './format.ts';
import { type PubmedFields, pubmedCitation } from './pubmed-citation.ts';
import { splitPieces } from './split-pieces.ts';
import { boundariesAtTag, type TaggedField, taggedFields, valuesOf } from './tagged-text.ts';

const TAG = /^([A-Z]{2,4})\s{0,2}[-–—](?:\s|$)/;

function pubmedFields(fields: readonly TaggedField[]): PubmedFields {
  const values = (...tags: string[]): string[] => valuesOf(fields, ...tags).map(collapseSpaces);
  const authorKeywords: string[] = [];
  const otherKeywords: string[] = [];
  let owner = '';
  for (const { tag, lines } of fields) {
    if (tag === 'OTO') owner = lines[0];
    if (tag !== 'OT') continue;
    (owner === 'NOTNLM' ? authorKeywords : otherKeywords).push(collapseSpaces(lines.join(' ')).replace(/^\*/, ''));
  }
  const otherLanguages = values('OABL');
  return {
    pmid: values('PMID')[0],
    title: values('TI')[0],
    bookTitle: values('BTI')[0],
    vernacularTitle: values('TT')[0],
    abstract: values('AB').join('\n\n'),
    otherAbstracts: values('OAB').map((text, index) => ({
      language: otherLanguages[index] ?? 'eng',
      text: text.replace(/^Publisher: /, ''),
    })),
    languages: values('LA'),
    authorKeywords,
    otherKeywords,
    // "*Liver/drug effects" is the descriptor Liver, a major topic, with a qualifier.
    mesh: values('MH').map((heading) => heading.split('/')[0].replace(/^\*/, '')),
    journal: values('JT', 'TA')[0],
    date: values('DP')[0],
    doi: [...values('LID'), ...values('AID')].find((id) => id.endsWith(' [doi]'))?.slice(0, -' [doi]'.length),
  };
}

/** PubMed's text form, saved as `.nbib` or `.txt`. */
export const medline: Format = {
  split: (bytes, options) => splitPieces(bytes, boundariesAtTag('PMID'), options),
  parse(piece, context) {
    const tagged = taggedFields(piece, TAG);
    // Words above the first record.
    if (tagged.length === 0) return [];
    const fields = pubmedFields(tagged);
    if (!/^\d+$/.test(fields.pmid ?? '')) throw new KeywordError('INVALID_RECORD', 'the record has no valid PMID line');
    if (valuesOf(tagged, 'TI').length > 1) {
      throw new KeywordError('INVALID_RECORD', `record ${fields.pmid} has two titles; is the next PMID line missing?`);
    }
    return [{ record: toDocument(pubmedCitation(fields), context, piece.length), pmidVersion: 1 }];
  },
};
