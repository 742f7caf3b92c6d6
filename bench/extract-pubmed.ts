// npx tsx bench/extract-pubmed.ts DATA [FILES]: extract on 30,000-record .xml.gz files, against pubmed_parser's parsing.
// The files and the peer are kept in .cache/bench-pubmed.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { dataFolder, readSet } from './data.ts';
import { describeCost, measureExtract, timeProcess } from './measure-process.ts';
import { pythonWith } from './python.ts';

const RECORDS_PER_FILE = 30_000;
const CACHE = '.cache/bench-pubmed';
const PEER_RUN = `
import sys, time, pubmed_parser
start = time.perf_counter()
count = sum(1 for _ in pubmed_parser.parse_medline_xml(sys.argv[1]))
print(count / (time.perf_counter() - start))
`;

const fileCount = process.argv[3] ?? '10';

/** Real NLM records, whose authors, references and headings give the files their real size. */
function realRecords(): string[] {
  const folder = join(dataFolder(), 'formats/pubmed-xml');
  return readdirSync(folder)
    .filter((name) => /^pubmed\d\dn\d{4}\.xml\.gz$/.test(name))
    .flatMap(
      (name) =>
        String(gunzipSync(readFileSync(join(folder, name)))).match(/<PubmedArticle>.*?<\/PubmedArticle>/gs) ?? [],
    );
}

/** Each record gets a PMID of its own, and one of 9,023 abstracts if it had one, so that the vocabulary is wide. */
function writeBaselineFile(path: string, number: number): void {
  const records = realRecords();
  const abstracts = readSet('medline.train').map(({ text = '' }) =>
    text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
  );
  const body = Array.from({ length: RECORDS_PER_FILE }, (_, index) => {
    const pmid = number * RECORDS_PER_FILE + index;
    const abstract = `<Abstract><AbstractText>${abstracts[pmid % abstracts.length]}</AbstractText></Abstract>`;
    const record = records[index % records.length].replace(/(?<=<PMID[^>]*>)\d+/, String(pmid));
    return Buffer.from(`${record.replace(/<Abstract>.*?<\/Abstract>/s, () => abstract)}\n`);
  });
  const [start, end] = ['<?xml version="1.0" encoding="utf-8"?>\n<PubmedArticleSet>\n', '</PubmedArticleSet>\n'];
  writeFileSync(`${path}.part`, gzipSync(Buffer.concat([Buffer.from(start), ...body, Buffer.from(end)])));
  renameSync(`${path}.part`, path);
}

mkdirSync(CACHE, { recursive: true });
const files = Array.from({ length: Number(fileCount) }, (_, index) => {
  const path = join(CACHE, `pubmed26n${String(index + 1).padStart(4, '0')}.xml.gz`);
  if (!existsSync(path)) writeBaselineFile(path, index + 1);
  return path;
});
const python = pythonWith(['pubmed_parser']);

const out = join(CACHE, 'out.jsonl');
const peerRate = Number(timeProcess(python, ['-c', PEER_RUN, files[0]]).stdout);
const few = files.slice(0, Math.ceil(files.length / 3));
const [fewCost, cost] = [few, files].map((paths) => measureExtract([...paths, '--out', out, '--threads', '2']));
rmSync(out);
const records = files.length * RECORDS_PER_FILE;
console.log(`pubmed_parser, parsing only: ${peerRate.toFixed(0)} records/s`);
console.log(describeCost(`extract, ${few.length} files`, few.length * RECORDS_PER_FILE, fewCost));
console.log(describeCost(`extract, ${files.length} files`, records, cost));
console.log(`extract against pubmed_parser: ${(records / cost.seconds / peerRate).toFixed(2)} times`);
