import type { VNode } from 'preact';

interface StepperProps {
  place: number;
  count: number;
  id?: string;
  onStep: (place: number) => void;
}

export function RecordStepper({ place, count, id, onStep }: StepperProps): VNode {
  // It wraps around: a button that became disabled would drop the keyboard's focus.
  const step = (by: number) => () => onStep((place + by + count) % count);
  return (
    <div class="stepper row">
      <button type="button" aria-label="Previous record" onClick={step(-1)}>
        ←
      </button>
      <button type="button" aria-label="Next record" onClick={step(1)}>
        →
      </button>
      <span aria-live="polite">
        Record {place + 1} of {count} <span class="muted">{id}</span>
      </span>
    </div>
  );
}
