import { type Command, InvalidArgumentError, Option } from 'commander';

/** Adds a command whose help ends with examples, each given without the leading `keytruss`. */
export function defineCommand(parent: Command, usage: string, summary: string, examples: readonly string[]): Command {
  const lines = examples.map((example) => `  $ keytruss ${example}`).join('\n');
  return parent.command(usage).description(summary).addHelpText('after', `\nExamples:\n${lines}`);
}

function environmentName(flagName: string): string {
  return `KEYTRUSS_${flagName.toUpperCase().replaceAll('-', '_')}`;
}

/** An option with a value, which the environment can give too: `--min-score` is `KEYTRUSS_MIN_SCORE`. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(environmentName(option.name()));
}

/**
 * An option without a value. Its variable is read for true or false, where commander would take any value as true.
 * `--no-pos-filter` is `KEYTRUSS_NO_POS_FILTER=true` or `KEYTRUSS_POS_FILTER=false`.
 */
export function toggle(flag: string, description: string): Option {
  const name = flag.slice('--'.length);
  const option = new Option(flag, `${description} (env: ${environmentName(name)})`);
  const isOn = (variable: string): boolean | undefined => {
    const value = process.env[environmentName(variable)];
    return value ? !/^(false|0|no|off)$/i.test(value) : undefined;
  };
  const isGiven = isOn(name) ?? (option.negate && isOn(name.slice('no-'.length)) === false);
  return isGiven ? option.default(!option.negate) : option;
}

/** An `argParser` for counts. */
export function positiveInteger(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('It must be an integer of 1 or more.');
  return Number(value);
}

/** Adds options under a heading of the help. */
export function addOptions(command: Command, heading: string, options: readonly Option[]): Command {
  for (const option of options) command.addOption(option.helpGroup(`${heading}:`));
  return command;
}
