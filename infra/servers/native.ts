import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chown, mkdtemp, open, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { spawnOptions, unprivilegedAccount } from './programs.ts';
import type { NativeHost, ServerKind } from './server-kind.ts';

export async function createNative(kind: ServerKind, port: number): Promise<NativeHost> {
  const directory = await mkdtemp(join(tmpdir(), `keytruss-${kind.name}-`));
  const { uid = -1, gid = -1 } = unprivilegedAccount();
  await chown(directory, uid, gid);
  try {
    return { directory, command: await kind.native(port, directory), crashSignal: kind.crashSignal ?? 'SIGKILL' };
  } catch (error) {
    await rm(directory, { recursive: true });
    throw error;
  }
}

/** Starts the process, detached so that it outlives us. The signal aborts, with the end of its log, if it exits. */
export async function launchNative({ directory, command }: NativeHost): Promise<AbortSignal> {
  const logPath = join(directory, 'server.log');
  const log = await open(logPath, 'a');
  const child = spawn(command.program, command.args, {
    ...spawnOptions(command, directory),
    detached: true,
    stdio: ['ignore', log.fd, log.fd],
  });
  const exited = new AbortController();
  child.once('exit', () => {
    void readFile(logPath, 'utf8')
      .catch(String)
      .then((text) => exited.abort(new Error(`${command.program} exited:\n${text.slice(-2000)}`)));
  });
  await once(child, 'spawn');
  child.unref();
  await Promise.all([log.close(), writeFile(join(directory, 'pid'), String(child.pid))]);
  return exited.signal;
}

export async function nativePid({ directory }: NativeHost): Promise<number> {
  return Number(await readFile(join(directory, 'pid'), 'utf8'));
}

export async function killNative(host: NativeHost): Promise<void> {
  process.kill(await nativePid(host), host.crashSignal);
}
