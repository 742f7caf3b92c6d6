import { existsSync } from 'node:fs';
import { timeProcess } from './measure-process.ts';

const ENVIRONMENT = '.cache/peers';

/** A Python that has these packages, installed by name into a cache folder. */
export function pythonWith(packages: readonly string[]): string {
  const python = `${ENVIRONMENT}/bin/python`;
  if (!existsSync(python)) timeProcess('python3', ['-m', 'venv', ENVIRONMENT]);
  timeProcess(python, ['-m', 'pip', 'install', '--quiet', ...packages]);
  return python;
}
