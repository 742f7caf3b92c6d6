import { readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;

/** The files of a process in /proc, and then those of its children: Postgres and the workers have some. */
function familyFiles(pid: number, file: string): string[] {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
  return [pid, ...children].flatMap((member) => {
    try {
      return readFileSync(`/proc/${member}/${file}`, 'utf8');
    } catch {
      // It has just ended.
      return [];
    }
  });
}

const sum = (parts: number[]): number => parts.reduce((total, part) => total + part, 0);

/** User and system time of a process and of its children, ended or not. */
export function cpuSeconds(pid: number): number {
  const ticks = familyFiles(pid, 'stat').flatMap((stat) => stat.split(') ')[1].split(' ').slice(11, 15));
  return sum(ticks.map(Number)) / TICKS_PER_SECOND;
}

/** The resident memory of a process and then of each child, now (`VmRSS`) or at its peak (`VmHWM`). */
export function megabytes(pid: number, field: 'VmRSS' | 'VmHWM'): number[] {
  return familyFiles(pid, 'status').map(
    (status) => Number(RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1] ?? 0) / 1024,
  );
}

export function peakMegabytes(pid: number): number {
  return Math.round(sum(megabytes(pid, 'VmHWM')));
}
