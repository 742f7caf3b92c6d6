import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^(.*node_modules\/(?:@[^/]+\/)?[^/]+)\//;
/** The rest of natural is under the MIT licence. */
const GPL_FILES = /natural\/.*brill/i;

/** The comments that a file opens with, if they hold a copyright notice. */
function noticeIn(path: string): string[] {
  const [opening = ''] = /^(?:\s*(?:\/\*[^]*?\*\/|\/\/.*))+/.exec(readFileSync(path, 'utf8')) ?? [];
  return /copyright/i.test(opening) ? [opening.trim()] : [];
}

function describePackage(folder: string, files: string[]): string {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const licences = readdirSync(folder)
    .filter((file) => /^licen[cs]e/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  const texts = new Set([...licences, ...files.flatMap(noticeIn)]);
  return [`==== ${name} ${version} ====`, ...texts].join('\n\n');
}

/** The licence of every package that has files among these, with the notices at the head of those files. */
export function inlinedLicences(paths: string[]): string {
  const packages = new Map<string, string[]>();
  for (const path of paths.toSorted()) {
    if (GPL_FILES.test(path)) throw new Error(`${path} is under the GPL; import natural's stemmers by their own paths`);
    const folder = PACKAGE_FOLDER.exec(path)?.[1];
    if (folder) packages.set(folder, [...(packages.get(folder) ?? []), path]);
  }
  return `${[...packages].map(([folder, files]) => describePackage(folder, files)).join('\n\n\n')}\n`;
}
