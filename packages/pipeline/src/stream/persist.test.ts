import { expect, it } from 'vitest';
import { persist } from './persist.ts';

it('gives up with the failure, and not with the signal that ended its patience', async () => {
  const patience = new AbortController();
  const task = () => Promise.reject(new Error('no broker answers'));
  await expect(persist(task, patience.signal, () => patience.abort())).rejects.toThrow('no broker answers');
});
