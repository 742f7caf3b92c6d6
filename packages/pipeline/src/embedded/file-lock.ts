import { readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { hostname, uptime } from 'node:os';
import { KeywordError } from '@keytruss/core';

const HEARTBEAT_MS = 5_000;
/** A holder on another host or in another container can't be asked, so its silence must tell. */
const SILENCE_MS = 60_000;

const heldHere = new Set<string>();

async function isAlive(path: string, holder: string): Promise<boolean> {
  const [pid, host] = holder.split('@');
  const silenceMs = Date.now() - (await stat(path)).mtimeMs;
  if (host !== hostname()) return silenceMs < SILENCE_MS;
  // Since a reboot, its process id may have gone to another program.
  if (silenceMs > uptime() * 1000) return false;
  // A restarted container gets the process id of its predecessor.
  if (Number(pid) === process.pid) return heldHere.has(path);
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

async function createUnlessPresent(path: string, content: string): Promise<boolean> {
  try {
    await writeFile(path, content, { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

/** Takes `<file>.lock`, and gives the function that releases it. The lock of a killed process is taken over at once. */
export async function lockFile(file: string): Promise<() => Promise<void>> {
  const path = `${file}.lock`;
  const owner = `${process.pid}@${hostname()}`;
  if (!(await createUnlessPresent(path, owner))) {
    const holder = await readFile(path, 'utf8');
    if (await isAlive(path, holder)) {
      throw new KeywordError('CONFLICT', `${file} is locked: process ${holder} is using it (see ${path})`);
    }
    // Two processes may both find the holder dead. Only one at a time may replace its lock.
    const releaseTakeover = await lockFile(path);
    if ((await readFile(path, 'utf8').catch(() => '')) === holder) await rm(path);
    await releaseTakeover();
    return lockFile(file);
  }
  heldHere.add(path);
  const heartbeat = setInterval(() => void utimes(path, new Date(), new Date()).catch(() => {}), HEARTBEAT_MS).unref();
  return async () => {
    clearInterval(heartbeat);
    heldHere.delete(path);
    await rm(path, { force: true });
  };
}
