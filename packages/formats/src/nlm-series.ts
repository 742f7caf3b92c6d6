import { basename } from 'node:path';
import { KeywordError } from '@keytruss/core';

/** A file's place in NLM's distribution: `pubmed26n1335.xml.gz` is number 1335 since the baseline of year 26. */
export interface SeriesPlace {
  year: number;
  number: number;
}

export function seriesPlace(path: string): SeriesPlace | undefined {
  const match = /^(?:pubmed|medline)(\d\d)n(\d{4})\.xml(?:\.gz)?$/i.exec(basename(path));
  return match ? { year: Number(match[1]), number: Number(match[2]) } : undefined;
}

/** A record's `version`, which grows with the year, then the file, then the PMID's version: 26 1335 0001. */
export function seriesVersion({ year, number }: SeriesPlace, pmidVersion = 0): number {
  return year * 1e8 + number * 1e4 + Math.min(pmidVersion, 9999);
}

function seriesName({ year, number }: SeriesPlace): string {
  return `pubmed${String(year).padStart(2, '0')}n${String(number).padStart(4, '0')}`;
}

/** Throws unless the files, given in order, follow one another within one baseline year. */
export function checkSeries(places: readonly SeriesPlace[]): void {
  for (let index = 1; index < places.length; index++) {
    const [previous, next] = [places[index - 1], places[index]];
    const [before, after] = [seriesName(previous), seriesName(next)];
    if (previous.year !== next.year) {
      const message = `${before} and ${after} are of different baseline years; give one year's files, or --allow-gaps`;
      throw new KeywordError('INVALID_FILE', message);
    }
    if (next.number > previous.number + 1) {
      const missing = seriesName({ ...previous, number: previous.number + 1 });
      const message = `${missing} is missing, a gap between ${before} and ${after}; download it, or give --allow-gaps`;
      throw new KeywordError('INVALID_FILE', message);
    }
  }
}
