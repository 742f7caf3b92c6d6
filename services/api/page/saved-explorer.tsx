import type { Explanation } from '@keytruss/core/explain';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ExplanationView } from './explanation-view.tsx';
import { RecordStepper } from './record-stepper.tsx';

/** The view of a file that `keytruss explain` wrote. Without a server, its options are fixed. */
export function SavedExplorer({ explanations }: { explanations: Explanation[] }): VNode {
  const [place, setPlace] = useState(0);
  const explanation = explanations[place];
  return (
    <>
      {explanations.length > 1 && (
        <RecordStepper place={place} count={explanations.length} id={explanation.id} onStep={setPlace} />
      )}
      <ExplanationView explanation={explanation} />
    </>
  );
}
