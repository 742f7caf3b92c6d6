import type { Outcome } from './messages.ts';

/**
 * Runs a batch, and if that fails finds the inputs at fault. One is blamed only when it fails alone twice, and
 * `harmless` gets through after each failure; if that fails too, the fault is ours, and the call rejects.
 */
export async function isolateFailures<Input>(
  inputs: readonly Input[],
  run: (inputs: readonly Input[]) => Promise<string[]>,
  harmless: () => Promise<unknown>,
): Promise<Outcome[]> {
  const runAlone = async (input: Input, triesLeft: number): Promise<Outcome> => {
    try {
      return (await run([input]))[0];
    } catch (error) {
      await harmless();
      if (triesLeft > 1) return runAlone(input, triesLeft - 1);
      return { failure: `the document cannot be processed: ${(error as Error).message}` };
    }
  };
  try {
    return await run(inputs);
  } catch {
    const outcomes: Outcome[] = [];
    for (const input of inputs) outcomes.push(await runAlone(input, 2));
    return outcomes;
  }
}
