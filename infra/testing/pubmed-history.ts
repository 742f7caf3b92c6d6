import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

/** For tests: NLM files in which records are added, revised, deleted and brought back. */
export interface PubmedHistory {
  baseline: string;
  updates: string;
  /** The next year's baseline, which lacks the `dropped` records. */
  nextBaseline: string;
  /** The title of each PMID that is live after the updates. */
  live: Record<string, string>;
  dropped: string[];
}

const TOPICS = ['Duodenal obstruction', 'Renal denervation', 'Pulmonary fibrosis'];
const BASELINE_FILES = 4;

function article(pmid: number, title: string): string {
  const topic = TOPICS[pmid % TOPICS.length];
  const abstract = `${topic} is rare. ${topic} was seen in ward ${pmid}, and it was treated.`;
  return (
    `<PubmedArticle><MedlineCitation><PMID Version="1">${pmid}</PMID><Article><Journal><Title>Ward Notes</Title>` +
    `</Journal><ArticleTitle>${title}</ArticleTitle><Abstract><AbstractText>${abstract}</AbstractText></Abstract>` +
    '</Article></MedlineCitation></PubmedArticle>\n'
  );
}

export function writePubmedHistory(folder: string, records: number): PubmedHistory {
  const pmids = Array.from({ length: records }, (_, position) => position + 1);
  const every = (step: number): number[] => pmids.filter((pmid) => pmid % step === 0);
  const live: Record<string, string> = {};

  function write(subfolder: string, name: string, articles: number[], title: string, deleted: number[] = []): string {
    const deletions = deleted.map((pmid) => `<PMID Version="1">${pmid}</PMID>`).join('');
    const body = articles.map((pmid) => article(pmid, title)).join('');
    const xml = `<PubmedArticleSet>\n${body}${deletions && `<DeleteCitation>${deletions}</DeleteCitation>`}</PubmedArticleSet>`;
    mkdirSync(join(folder, subfolder), { recursive: true });
    writeFileSync(join(folder, subfolder, `pubmed${name}.xml.gz`), gzipSync(xml));
    for (const pmid of articles) live[pmid] = title;
    for (const pmid of deleted) delete live[pmid];
    return join(folder, subfolder);
  }

  for (let file = 0; file < BASELINE_FILES; file++) {
    write(
      'baseline',
      `26n000${file + 1}`,
      pmids.filter((pmid) => pmid % BASELINE_FILES === file),
      'First',
    );
  }
  write('updates', '26n0005', every(3), 'Revised', every(5));
  const updates = write('updates', '26n0006', every(10), 'Returned', every(7));

  const kept = Object.keys(live).map(Number);
  const history = { baseline: join(folder, 'baseline'), updates, live: { ...live } };
  const nextBaseline = write(
    'next',
    '27n0001',
    kept.filter((pmid) => pmid % 11 !== 0),
    'Renewed',
  );
  return { ...history, nextBaseline, dropped: kept.filter((pmid) => pmid % 11 === 0).map(String) };
}
