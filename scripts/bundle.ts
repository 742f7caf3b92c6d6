import { chmod, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { inlinedLicences } from './licences.ts';

await rm('dist', { recursive: true, force: true });
const program = await build({
  entryPoints: {
    cli: 'packages/cli/src/main.ts',
    index: 'packages/pipeline/src/library.ts',
    'miner-worker': 'services/graphlet-miner/src/worker.ts',
    'step-worker': 'packages/pipeline/src/stream/step-worker.ts',
    'extract-worker': 'packages/pipeline/src/embedded/extract-worker.ts',
    'api-worker': 'services/api/src/worker.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Whatever else the source imports (workspaces, stemmers, word lists) is a development dependency and is inlined.
  external: Object.keys(manifest.dependencies),
  metafile: true,
  logLevel: 'warning',
});
const page = await build({
  entryPoints: ['main.tsx', 'styles/page.css'].map((path) => ({ in: `services/api/page/${path}`, out: 'page' })),
  outdir: 'dist',
  bundle: true,
  format: 'esm',
  minify: true,
  metafile: true,
  logLevel: 'warning',
});
await writeFile('dist/THIRD-PARTY-LICENSES.txt', inlinedLicences([program.metafile, page.metafile]));
await chmod('dist/cli.js', 0o755);
