import { type Deletion, isDeletion, type KeywordResult } from '@keytruss/core';
import { printable } from '../printable.ts';
import type { SearchChange } from '../search-sink.ts';

/** What `extract` gives for one record. */
export type Output = KeywordResult | Deletion;

const TABLE_TITLE_LENGTH = 100;

/** Its columns are not ones that the readers know, so that our keywords never come back as labels. */
export const CSV_HEADER = 'id,keytruss_keywords,keytruss_scores,method,model,warnings,deleted\r\n';

function output(change: SearchChange): Output {
  return 'result' in change ? change.result : change;
}

/** A spreadsheet runs a cell that starts like a formula, quoted or not; an apostrophe before it keeps it text. */
function csvCell(text: string): string {
  return `"${text.replace(/^\s*[=+\-@]|^[\t\r]/, "'$&").replaceAll('"', '""')}"`;
}

function csvRow(change: SearchChange): string {
  if (isDeletion(change)) return `${csvCell(change.id)},,,,,,true\r\n`;
  const { keywords, method, model, warnings = [] } = change.result;
  const texts = keywords.map(({ text }) => text.replace(/\s+/g, ' '));
  const scores = keywords.map(({ score }) => score.toPrecision(4));
  const cells = [change.document.id, texts.join('; '), scores.join('; '), method, model, warnings.join('; ')];
  return `${cells.map(csvCell).join(',')},\r\n`;
}

function tableRows(change: SearchChange): string {
  if (isDeletion(change)) return `${printable(change.id)}  deleted\n\n`;
  const { document, result } = change;
  const title = document.title ?? '';
  const shown = title.length > TABLE_TITLE_LENGTH ? `${title.slice(0, TABLE_TITLE_LENGTH - 1)}…` : title;
  const rows = result.keywords.map(({ score, text }) => `${score.toFixed(3).padStart(9)}  ${text}`);
  const notes = result.warnings ?? (rows.length === 0 ? ['no keywords'] : []);
  const lines = [`${document.id}  ${shown}`.trim(), ...rows, ...notes.map((note) => `    (${note})`)];
  return `${lines.map(printable).join('\n')}\n\n`;
}

/** The forms in which a worker hands back its work. Text is made there, to keep the main thread idle. */
export const SHAPES = {
  jsonl: (change: SearchChange): string => `${JSON.stringify(output(change))}\n`,
  csv: csvRow,
  table: tableRows,
  output,
  change: (change: SearchChange): SearchChange => change,
};

export type Shape = keyof typeof SHAPES;
export type Shaped<Name extends Shape> = ReturnType<(typeof SHAPES)[Name]>;
