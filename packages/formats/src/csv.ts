import { KeywordError } from '@keytruss/core';
import { Parser } from 'csv-parse';
import { toDocument, yearIn } from './citation.ts';
import { decodeUtf8 } from './decode-utf8.ts';
import { doiIn, exportText } from './export-text.ts';
import { HEAD_BYTES, peek } from './file-bytes.ts';
import type { Format, Piece } from './format.ts';
import { splitTerms, toRecord } from './parse-record.ts';
import type { ReadOptions } from './read-options.ts';
import { maxPieceBytes } from './split-pieces.ts';
import { chosenName, columnKey, findHeader, type Role, type TableHeader } from './table-header.ts';

/** The cells that we read from a row. Its JSON is the piece. */
interface Row {
  cells: Partial<Record<Role, string>>;
  indexTerms: string[];
  /** In the order of `metaFields`. */
  meta: string[];
  isExport: boolean;
  fault?: string;
}

function requireHeader(head: Buffer, options: ReadOptions): TableHeader {
  const header = findHeader(head, options);
  if (!header) {
    const firstLine = decodeUtf8(head.subarray(0, head.indexOf('\n') + 1 || head.length)).trim();
    const wanted = `${options.titleField ?? 'title'} or ${options.textField ?? 'text'}`;
    const message = `no ${wanted} column in "${firstLine.slice(0, 150)}"; name one with --title-field or --text-field`;
    throw new KeywordError('INVALID_FILE', message);
  }
  const keys = header.names.map(columnKey);
  const chosen = ['id', 'title', 'text', 'keywords', 'language', 'version'].map((role) => chosenName(role, options));
  const missing = [...chosen, ...(options.metaFields ?? [])].find((name) => name && !keys.includes(columnKey(name)));
  if (missing) throw new KeywordError('INVALID_FILE', `no column ${missing} among ${header.names.join(', ')}`);
  const twice = Object.values(header.columns).find((column) => keys.lastIndexOf(keys[column]) !== column);
  if (twice !== undefined) throw new KeywordError('INVALID_FILE', `two columns are named ${header.names[twice]}`);
  return header;
}

function rowReader(header: TableHeader, options: ReadOptions): (cells: string[]) => Row {
  const { names, columns, indexTermColumns, isExport } = header;
  const metaColumns = (options.metaFields ?? []).map((name) => names.map(columnKey).indexOf(columnKey(name)));
  // Some programs leave out empty cells at the end of a row. A lone cell, though, is a note under the table.
  const firstContent = Math.min(columns.title ?? names.length, columns.text ?? names.length);
  const leastCells = Math.min(names.length, Math.max(2, firstContent + 1));
  return (cells) => {
    const cell = (column: number): string => cells[column]?.replaceAll('\r\n', '\n') ?? '';
    const fits = cells.length >= leastCells && cells.slice(names.length).every((extra) => extra.trim() === '');
    return {
      cells: Object.fromEntries(Object.entries(columns).map(([role, column]) => [role, cell(column)])),
      indexTerms: indexTermColumns.map(cell),
      meta: metaColumns.map(cell),
      isExport,
      fault: fits ? undefined : `the row has ${cells.length} cells and the header ${names.length}; check its quotes`,
    };
  };
}

/** Spreadsheets and data frames save a PMID as they would any number: `39166637.0`, `39,166,637`. */
function pmidIn(cell = ''): string {
  const digits = cell
    .normalize('NFKC')
    .trim()
    .replace(/[.,]00?$|[., ](?=\d{3}(?!\d))/g, '');
  if (/^\d+$/.test(digits)) return digits;
  if (/^(n\/?a|nan|null|none|)$/i.test(digits)) return '';
  throw new KeywordError(
    'INVALID_RECORD',
    `${cell.slice(0, 40)} is no PMID; save that column as text or whole numbers`,
  );
}

export const csv: Format = {
  async *split(content, options) {
    const [head, bytes] = await peek(content, ({ length }) => length >= HEAD_BYTES);
    if (head.toString().trim() === '') return;
    const header = requireHeader(head.subarray(0, HEAD_BYTES), options);
    const toRow = rowReader(header, options);
    const pieces: Piece[] = [];
    let line = header.line;
    let headerRow: string | undefined;
    // Latin-1 carries each byte through unchanged, so that bad UTF-8 rejects only its own row.
    const parser = new Parser({
      encoding: 'latin1',
      delimiter: header.delimiter,
      quote: header.isQuoted,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: header.delimiter !== '\t',
      max_record_size: maxPieceBytes(options),
      on_record: (cells: string[]) => {
        const joined = cells.join('');
        // The header comes again where files were joined.
        const asHeader = joined.length > HEAD_BYTES ? undefined : joined.replace(/^\xef\xbb\xbf|"/g, '');
        headerRow ??= asHeader;
        if (joined.trim() !== '' && asHeader !== headerRow) {
          pieces.push({ bytes: Buffer.from(JSON.stringify(toRow(cells)), 'latin1'), line });
        }
        line += joined.split('\n').length;
        return null;
      },
    }).on('error', () => {});
    const feed = async function* (block?: Buffer): AsyncIterable<Piece[]> {
      const cause = await new Promise<unknown>((resolve) =>
        block ? parser.write(block, resolve) : parser.end(resolve),
      );
      yield pieces.splice(0);
      if (!cause) return;
      throw new KeywordError('INVALID_FILE', `line ${line} is cut off, or a quote in it is never closed`, { cause });
    };
    let skip = header.offset || (head[0] === 0xef && head[1] === 0xbb ? 3 : 0);
    for await (const block of bytes) {
      yield* feed(block.subarray(skip));
      skip = 0;
    }
    yield* feed();
  },

  parse(piece, context) {
    const { cells, isExport, fault, ...row }: Row = JSON.parse(decodeUtf8(piece));
    if (fault) throw new KeywordError('INVALID_RECORD', fault);
    const { options } = context;
    const doi = doiIn(cells.doi);
    const ids = options.idField ? [cells.id] : [cells.id?.trim() || pmidIn(cells.pmid), doi, cells.accession];
    const id = ids.map((value) => value?.trim()).find(Boolean);
    const version = cells.version?.trim() || undefined;
    const deleted = /^(true|yes|1)$/i.test(cells.deleted?.trim() ?? '');
    const identity = toRecord({ id, version, deleted, title: '' }, {}, context.fallbackId);
    if (deleted) return [{ record: identity }];
    const { title = '', text = '', keywords = '' } = cells;
    const language = cells.language?.trim();
    const indexTerms = [...new Set(row.indexTerms.flatMap(splitTerms))].sort();
    const chosenMeta = (options.metaFields ?? []).map((name, index) => [name, row.meta[index]]);
    const citation = {
      ...identity,
      ...(isExport ? exportText([title], [text], language) : { title, text, language }),
      authorKeywords: splitTerms(keywords),
      indexTerms,
      meta: { journal: cells.journal, year: yearIn(cells.year), doi, indexTerms, ...Object.fromEntries(chosenMeta) },
    };
    return [{ record: toDocument(citation, context, piece.length) }];
  },
};
