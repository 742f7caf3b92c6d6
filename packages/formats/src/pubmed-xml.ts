import { KeywordError } from '@keytruss/core';
import { toDocument } from './citation.ts';
import { decodeUtf8 } from './decode-utf8.ts';
import type { Format } from './format.ts';
import { seriesVersion } from './nlm-series.ts';
import { pubmedCitation } from './pubmed-citation.ts';
import { readPubmedElements } from './pubmed-elements.ts';
import { splitPieces } from './split-pieces.ts';

const END_MARK = Buffer.from('/Pubmed');
const CITATION_START = Buffer.from('<MedlineCitation');
const SET_START = Buffer.from('<PubmedArticleSet');
const EXCLAMATION = 0x21;
const END_TAG = /^\/Pubmed(Article|BookArticle|ArticleSet)>/;
const END_TAG_BYTES = '/PubmedBookArticle>'.length;
/** What surrounds the records. Without it, each piece is an XML fragment. */
const ENVELOPE = /<\?xml[^<>]*>|<!DOCTYPE[^<>]*>|<\/?PubmedArticleSet[^<>]*>/g;

/** Most of a record's bytes, and none of what we read. They stand in this order. */
const UNREAD = ['AuthorList', 'GrantList', 'ChemicalList', 'CommentsCorrectionsList', 'History', 'ReferenceList'].map(
  (name) => ({
    open: Buffer.from(`<${name}`),
    close: Buffer.from(`</${name}>`),
  }),
);

function nextEnd(block: Buffer, from: number): number {
  for (let at = block.indexOf(END_MARK, from); at >= 0; at = block.indexOf(END_MARK, at + 1)) {
    const tag = END_TAG.exec(block.toString('latin1', at, at + END_TAG_BYTES));
    if (tag) return at + tag[0].length;
  }
  return -1;
}

/** The text of a piece, without the `UNREAD` elements wherever their bytes alone tell where they end. */
function withoutUnread(piece: Buffer): string {
  // A comment can hide a tag. A second record means damage, which the parser must see.
  if (
    (piece.includes(EXCLAMATION) && piece.includes('<!')) ||
    piece.indexOf(CITATION_START, piece.indexOf(CITATION_START) + 1) >= 0
  )
    return decodeUtf8(piece);
  const kept: Buffer[] = [];
  let from = 0;
  for (const { open, close } of UNREAD) {
    const start = piece.indexOf(open, from);
    const end = start < 0 ? -1 : piece.indexOf(close, start);
    // An empty element, or one that holds another of its kind, is left to the parser.
    if (end < 0 || piece.lastIndexOf(open, end) !== start) continue;
    kept.push(piece.subarray(from, start));
    from = end + close.length;
  }
  return decodeUtf8(Buffer.concat([...kept, piece.subarray(from)]));
}

export const pubmedXml: Format = {
  async *split(bytes, options) {
    let isSetOpen = false;
    for await (const pieces of splitPieces(
      bytes,
      { next: nextEnd, width: END_TAG_BYTES, countLines: false },
      options,
    )) {
      for (const { bytes: piece } of pieces) {
        if (!piece) continue;
        isSetOpen ||= piece.includes(SET_START) && !piece.includes('<PubmedArticleSet/>');
        if (piece.subarray(-END_TAG_BYTES).includes('/PubmedArticleSet>')) isSetOpen = false;
      }
      yield pieces;
    }
    if (isSetOpen) throw new KeywordError('INVALID_FILE', 'the XML is cut off before </PubmedArticleSet>');
  },

  parse(piece, context) {
    const { series } = context.file;
    const xml = withoutUnread(piece);
    const isOneArticle = /^\s*<PubmedArticle>/.test(xml) && xml.endsWith('</PubmedArticle>');
    return readPubmedElements(isOneArticle ? xml : xml.replace(ENVELOPE, '')).map(
      ({ fields, pmidVersion, deleted }) => {
        if (!fields.pmid) throw new KeywordError('INVALID_RECORD', 'the record has no PMID');
        const version = series && seriesVersion(series, pmidVersion);
        const record = deleted
          ? { id: fields.pmid, deleted, ...(version && { version }) }
          : toDocument(pubmedCitation(fields, version), context, piece.length);
        return { record, pmidVersion };
      },
    );
  },
};
