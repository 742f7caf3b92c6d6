import { expect, it } from 'vitest';
import { isolateFailures } from './isolate.ts';

const fine = async () => {};

it('blames only the input that fails alone', async () => {
  const run = async (inputs) => (inputs.includes('bad') ? Promise.reject(new Error('crashed')) : inputs);
  expect(await isolateFailures(['a', 'bad', 'b'], run, fine)).toEqual([
    'a',
    { failure: expect.stringContaining('crashed') },
    'b',
  ]);
});

it('blames nobody for a failure that passes', async () => {
  let failures = 2;
  const run = async (inputs) => (failures-- > 0 ? Promise.reject(new Error('a hiccup')) : inputs);
  expect(await isolateFailures(['a', 'b'], run, fine)).toEqual(['a', 'b']);
});

it('blames nobody when everything fails', async () => {
  const broken = () => Promise.reject(new Error('the model is damaged'));
  await expect(isolateFailures(['a'], broken, broken)).rejects.toThrow('the model is damaged');
});
