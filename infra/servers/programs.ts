import { execFile, execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, realpath, rm, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import type { Command } from './server-kind.ts';

const isRoot = process.getuid?.() === 0;

// Root's home is closed to the account that runs Postgres and OpenSearch, so root uses the system's cache.
const CACHE = join(isRoot ? '/var/cache' : (process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache')), 'keytruss');

export function findOnPath(program: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));
}

/** The path of a tool that we cannot fetch; `advice` says what to install without it. */
export function requireTool(program: string, advice: string): string {
  const path = findOnPath(program);
  if (path === undefined) throw new Error(`${program} is not on the PATH: install ${advice}`);
  return path;
}

/** The account for a program that refuses root: `nobody` if we are root, else our own. */
export function unprivilegedAccount(): { uid?: number; gid?: number } {
  if (!isRoot) return {};
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

export function spawnOptions(command: Command, cwd: string): { cwd: string; env: NodeJS.ProcessEnv } {
  return { cwd, env: { ...process.env, ...command.env }, ...(command.unprivileged && unprivilegedAccount()) };
}

/** Runs a command to its end. A failure carries its output. */
export async function run(command: Command, cwd: string): Promise<void> {
  try {
    await promisify(execFile)(command.program, command.args, { ...spawnOptions(command, cwd), maxBuffer: 2 ** 26 });
  } catch (cause) {
    const { message, stdout } = cause as Error & { stdout: string };
    throw new Error(`${message}${stdout}`, { cause });
  }
}

/**
 * A folder in the download cache, made by `fill` the first time. Each process fills a folder of its own and the first
 * to finish links it into place: nobody sees half a download, and conda environments, which cannot move, stay put.
 */
export async function cachedFolder(name: string, fill: (folder: string) => Promise<void>): Promise<string> {
  const link = join(CACHE, name);
  if (!existsSync(link)) {
    console.error(`fetching ${name} into ${CACHE}`);
    await mkdir(CACHE, { recursive: true });
    const folder = `${link}-${randomUUID().slice(0, 8)}`;
    try {
      await fill(folder);
      await symlink(folder, link);
    } catch (error) {
      await rm(folder, { recursive: true, force: true });
      if (!existsSync(link)) throw error;
    }
  }
  return realpath(link);
}

/** The prefix of an environment that holds a conda-forge package, such as `opensearch=3`. */
export function condaEnvironment(spec: string): Promise<string> {
  return cachedFolder(spec.replace('=', '-'), (folder) => {
    const program = requireTool('micromamba', `micromamba, Docker or ${spec}`);
    const args = ['create', '--yes', '--quiet', '--prefix', folder, '--override-channels', '-c', 'conda-forge', spec];
    return run({ program, args }, CACHE);
  });
}

/** A program from the PATH, or else from the conda-forge package `spec`. */
export async function findProgram(program: string, spec: string): Promise<string> {
  return findOnPath(program) ?? join(await condaEnvironment(spec), 'bin', program);
}
