import { chmod, rm, writeFile } from 'node:fs/promises';
import { type BuildOptions, build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { inlinedLicences } from './licences.ts';

const FOR_NODE: BuildOptions = {
  splitting: true,
  platform: 'node',
  target: 'node20',
  // Whatever else the source imports (workspaces, stemmers, word lists) is a development dependency and is inlined.
  external: Object.keys(manifest.dependencies),
};

const BUILDS: BuildOptions[] = [
  { ...FOR_NODE, entryPoints: { cli: 'packages/cli/src/main.ts', index: 'packages/pipeline/src/library.ts' } },
  // Apart, since each would cut the shared code into more files for the command to load when it starts.
  {
    ...FOR_NODE,
    entryPoints: {
      'miner-worker': 'services/graphlet-miner/src/worker.ts',
      'step-worker': 'packages/pipeline/src/stream/step-worker.ts',
      'extract-worker': 'packages/pipeline/src/embedded/extract-worker.ts',
      'api-worker': 'services/api/src/worker.ts',
    },
  },
  {
    entryPoints: ['main.tsx', 'styles/page.css'].map((path) => ({ in: `services/api/page/${path}`, out: 'page' })),
    minify: true,
  },
];

await rm('dist', { recursive: true, force: true });
const metafiles = [];
for (const options of BUILDS) {
  const built = await build({
    ...options,
    outdir: 'dist',
    bundle: true,
    format: 'esm',
    metafile: true,
    logLevel: 'warning',
  });
  metafiles.push(built.metafile);
}
await writeFile('dist/THIRD-PARTY-LICENSES.txt', inlinedLicences(metafiles));
await chmod('dist/cli.js', 0o755);
