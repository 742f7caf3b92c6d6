import { expect, it } from 'vitest';
import { planThreads } from './worker-threads.ts';

const machine = (megabytes) => ({ cores: 16, memoryLimitBytes: megabytes * 2 ** 20 });

it('starts no more children than a container holds', () => {
  expect(planThreads(1, machine(0))).toEqual({ threads: 16 });
  expect(planThreads(1, machine(2 ** 44))).toEqual({ threads: 16 });
  expect(planThreads(1, machine(2200))).toEqual({ threads: 4 });
  expect(planThreads(2, machine(2200))).toEqual({ threads: 2 });
});

it('warns of a limit that is too low for one child, or for as many as were asked for', () => {
  expect(planThreads(1, machine(512))).toEqual({ threads: 1, warning: expect.stringContaining('need 750 MB') });
  expect(planThreads(1, machine(2200), 5)).toEqual({ threads: 5, warning: expect.stringContaining('need 2550 MB') });
  expect(planThreads(0, machine(256)).warning).toBeUndefined();
});
