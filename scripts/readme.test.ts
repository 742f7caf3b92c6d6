import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const readme = readFileSync('README.md', 'utf8');
const run = (program, ...args) => execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe' }).trim();

it('prints what the sample run shows', () => {
  const [, args, output] = /^\$ npm start --silent -- (.*)\n([^`]*)/m.exec(readme);
  expect(run('sh', 'scripts/start.sh', ...args.split(' '), '--output-format', 'table')).toBe(output.trim());
});

it('prints what the library example says', () => {
  const [, program, output] = /^```js\n([^`]*) \/\/ (.*)\n```/m.exec(readme);
  expect(run(process.execPath, '--input-type=module', '-e', program)).toBe(output);
});
