import { chmod, rm, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import * as esbuild from 'esbuild';
import * as rolldown from 'rolldown';
import manifest from '../package.json' with { type: 'json' };
import { inlinedLicences } from './licences.ts';
import { wordTablesAsJson } from './word-tables.ts';

/**
 * Builds for Node, and gives the files that it inlined. Not with esbuild, which turns a module's `const` into `var`:
 * V8 then loads every column number in the inner loops, and extraction takes a tenth longer.
 */
async function bundleForNode(input: Record<string, string>): Promise<string[]> {
  const { output } = await rolldown.build({
    input,
    platform: 'node',
    // Whatever else the source imports (workspaces, stemmers, word lists) is a development dependency and is inlined.
    external: Object.keys(manifest.dependencies).map((name) => new RegExp(`^${name}(/|$)`)),
    plugins: [wordTablesAsJson],
    optimization: { inlineConst: { mode: 'all', pass: 2 } },
    output: { dir: 'dist', format: 'esm' },
  });
  return output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
}

/** Builds the page's script and styles, and gives the files that it inlined. */
async function bundlePage(): Promise<string[]> {
  const { metafile } = await esbuild.build({
    entryPoints: ['main.tsx', 'styles/page.css'].map((path) => ({ in: `services/api/page/${path}`, out: 'page' })),
    outdir: 'dist',
    bundle: true,
    format: 'esm',
    minify: true,
    metafile: true,
    logLevel: 'warning',
  });
  return Object.keys(metafile.inputs).map((path) => resolve(path));
}

await rm('dist', { recursive: true, force: true });
const inlined = [
  await bundleForNode({ cli: 'packages/cli/src/main.ts', index: 'packages/pipeline/src/library.ts' }),
  // Apart, since each would cut the shared code into more files for the command to load when it starts.
  await bundleForNode({
    'miner-worker': 'services/graphlet-miner/src/worker.ts',
    'step-worker': 'packages/pipeline/src/stream/step-worker.ts',
    'extract-worker': 'packages/pipeline/src/embedded/extract-worker.ts',
    'api-worker': 'services/api/src/worker.ts',
  }),
  await bundlePage(),
];
await writeFile('dist/THIRD-PARTY-LICENSES.txt', inlinedLicences(inlined.flat()));
await chmod('dist/cli.js', 0o755);
