import { fileURLToPath } from 'node:url';

// This module runs from its workspace in tests, and from dist/ once bundled.
const PACKAGE_ROOT = new URL(import.meta.url.endsWith('.ts') ? '../../../' : '../', import.meta.url);

/** The path of a file that ships in the package, such as a worker under `dist/` or the bundled model. */
export function packageFile(relativePath: string): string {
  return fileURLToPath(new URL(relativePath, PACKAGE_ROOT));
}
