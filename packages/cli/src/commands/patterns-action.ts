import { patternsOf } from '@keytruss/core/learning';
import { loadModel } from '@keytruss/pipeline';
import type { OptionValues } from 'commander';
import { formatTable } from '../table.ts';

export async function listPatterns(flags: OptionValues): Promise<void> {
  const ranked = [...patternsOf(await loadModel(flags.model))].sort((a, b) => b.logOdds - a.logOdds);
  const patterns = flags.all ? ranked : ranked.slice(0, flags.top);
  if (flags.json) {
    process.stdout.write(patterns.map((pattern) => `${JSON.stringify(pattern)}\n`).join(''));
    return;
  }
  const rows = patterns.map(({ orbit, words, support, keywordCount, logOdds }) => [
    `O${orbit}`,
    words.join(', '),
    String(support),
    String(keywordCount),
    logOdds.toFixed(2),
  ]);
  process.stdout.write(
    formatTable([['orbit', 'words, the pivot first', 'support', 'as keyword', 'log-odds'], ...rows]),
  );
}
