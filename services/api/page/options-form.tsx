import { DECOMPOSITIONS, type ExtractionOptions, METHOD_NAMES, UNITS } from '@keytruss/core/options';
import type { VNode } from 'preact';

interface FormProps {
  options: ExtractionOptions;
  onChange: (options: ExtractionOptions) => void;
}

const TOPS = ['default', 3, 5, 10, 15, 20, '15%', '33%', 'elbow'];
const WIDEST_WINDOW = 20;

export function OptionsForm({ options, onChange }: FormProps): VNode {
  function choice(label: string, name: keyof ExtractionOptions, offered: readonly (string | number)[]): VNode {
    const current = (options[name] ?? 'default') as string | number;
    const values = offered.includes(current) ? offered : [...offered, current];
    const choose = (value: unknown): void => onChange({ ...options, [name]: value === 'default' ? undefined : value });
    return (
      <label>
        <span>{label}</span>
        <select value={current} onChange={(event) => choose(values[event.currentTarget.selectedIndex])}>
          {values.map((value) => (
            <option value={value}>{value}</option>
          ))}
        </select>
      </label>
    );
  }

  return (
    <div class="options">
      {choice('Method', 'method', METHOD_NAMES)}
      {choice('Top', 'top', TOPS)}
      {choice('Unit', 'unit', UNITS)}
      {choice('Decomposition', 'decomposition', DECOMPOSITIONS)}
      <label>
        <span>Window: {options.window} words</span>
        <input
          type="range"
          min="2"
          max={Math.max(WIDEST_WINDOW, options.window ?? 0)}
          value={options.window}
          onInput={(event) => onChange({ ...options, window: event.currentTarget.valueAsNumber })}
        />
      </label>
      <label class="check">
        <input
          type="checkbox"
          checked={options.posFilter}
          onChange={(event) => onChange({ ...options, posFilter: event.currentTarget.checked })}
        />
        Only nouns and adjectives
      </label>
      <p class="muted">The last three shape the graph; learned methods keep their own.</p>
    </div>
  );
}
