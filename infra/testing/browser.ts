import { type Browser, chromium } from 'playwright-core';
import { findOnPath, requireTool, run } from '../servers/programs.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** Where there is none and we may install one, it is Debian's. */
async function findChromium(): Promise<string> {
  const found = process.env.CHROMIUM_PATH ?? NAMES.map(findOnPath).find(Boolean);
  if (found) return found;
  const program = findOnPath('apt-get');
  if (program && process.getuid?.() === 0) {
    console.error('installing chromium');
    await run({ program, args: ['update', '-qq'] }, '.');
    await run({ program, args: ['install', '-qq', '-y', '--no-install-recommends', 'chromium'] }, '.');
  }
  return requireTool('chromium', 'Chromium or Chrome, or set CHROMIUM_PATH to one');
}

export async function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: await findChromium(), args: ['--disable-gpu', '--disable-quic'] });
}
