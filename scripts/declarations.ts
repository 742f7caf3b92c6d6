// Writes the library's types as one file, since the workspaces that they come from are not published.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { generateDtsBundle } from 'dts-bundle-generator';

const WORKSPACES = ['core', 'formats', 'pipeline'];
const FOLDER = resolve('.cache/declarations');

function declarationOf(workspace: string, source: string): string {
  return join(FOLDER, workspace, source.replace(/\.ts$/, '.d.ts'));
}

function writeConfig(name: string, config: object): string {
  writeFileSync(join(FOLDER, name), JSON.stringify({ extends: resolve('tsconfig.base.json'), ...config }));
  return join(FOLDER, name);
}

rmSync(FOLDER, { recursive: true, force: true });
for (const folder of [FOLDER, 'types']) mkdirSync(folder, { recursive: true });

// The bundler needs the older compiler, which is slow on source, so it is given declarations.
const emitting = writeConfig('emit.json', {
  compilerOptions: {
    noEmit: false,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: resolve('packages'),
    outDir: FOLDER,
  },
  include: WORKSPACES.map((workspace) => resolve('packages', workspace, 'src')),
  exclude: [resolve('packages/**/*.test.ts'), resolve('packages/**/testing')],
});
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--project', emitting], { stdio: 'inherit' });

const paths = WORKSPACES.flatMap((workspace) => {
  const { name, exports } = JSON.parse(readFileSync(join('packages', workspace, 'package.json'), 'utf8'));
  return Object.entries<string>(exports).map(([path, source]) => [
    name + path.slice(1),
    [declarationOf(workspace, source)],
  ]);
});
const [types] = generateDtsBundle(
  [{ filePath: declarationOf('pipeline', 'src/library.ts'), output: { noBanner: true } }],
  {
    preferredConfigPath: writeConfig('bundle.json', {
      compilerOptions: { types: [], paths: Object.fromEntries(paths) },
    }),
  },
);
writeFileSync('types/index.d.ts', types);
