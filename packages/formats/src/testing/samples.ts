import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { InputRecord } from '@keytruss/core';
import { onTestFinished } from 'vitest';
import type { Rejection } from '../chunks.ts';
import type { ReadOptions } from '../read-options.ts';
import { readRecords } from '../read-records.ts';

export interface Reading {
  records: InputRecord[];
  rejections: Rejection[];
  error?: string;
}

/** A folder with these files, which is removed when the test ends. */
export function folderWith(files: Record<string, string | Buffer>): string {
  const folder = mkdtempSync(join(tmpdir(), 'keytruss-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export async function readAll(paths: string[], options?: ReadOptions): Promise<Reading> {
  const reading: Reading = { records: [], rejections: [] };
  try {
    for await (const { entries, rejections } of readRecords(paths, options)) {
      reading.records.push(...entries.map(({ record }) => record));
      reading.rejections.push(...rejections);
    }
  } catch (error) {
    if ((error as Error).name !== 'KeywordError') throw error;
    reading.error = (error as Error).message;
  }
  return reading;
}

/** Reads some content as a file, by default one whose name says nothing of its format. */
export function readContent(content: string | Buffer, options?: ReadOptions, name = 'export.txt'): Promise<Reading> {
  return readAll([join(folderWith({ [name]: content }), name)], options);
}

export function article(pmid: number, title: string, inArticle = '', inCitation = '', version = 1): string {
  const body = `<Article><ArticleTitle>${title}</ArticleTitle>${inArticle}</Article>${inCitation}`;
  const citation = `<MedlineCitation Owner="NLM"><PMID Version="${version}">${pmid}</PMID>${body}</MedlineCitation>`;
  return `<PubmedArticle>${citation}</PubmedArticle>\n`;
}

export function articleSet(...elements: string[]): string {
  return `<?xml version="1.0"?>\n<PubmedArticleSet>\n${elements.join('')}</PubmedArticleSet>\n`;
}
