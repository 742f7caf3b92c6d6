import { chmod, rm } from 'node:fs/promises';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };

await rm('dist', { recursive: true, force: true });
await build({
  entryPoints: {
    cli: 'packages/cli/src/main.ts',
    index: 'packages/pipeline/src/library.ts',
    'miner-worker': 'services/graphlet-miner/src/worker.ts',
    'step-worker': 'packages/pipeline/src/stream/step-worker.ts',
    'extract-worker': 'packages/pipeline/src/embedded/extract-worker.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Whatever else the source imports (workspaces, stemmers, word lists) is a development dependency and is inlined.
  external: Object.keys(manifest.dependencies),
  logLevel: 'warning',
});
await chmod('dist/cli.js', 0o755);
