import type { Warning } from '@keytruss/core';
import type { ExplainedKeyword, Explanation } from '@keytruss/core/explain';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { CurveCard } from './curve-card.tsx';
import { GraphCard } from './graph-card.tsx';
import { KeywordsCard } from './keywords-card.tsx';
import { MethodsCard } from './methods-card.tsx';
import { ReasonsCard } from './reasons-card.tsx';
import { TextCard } from './text-card.tsx';

const WARNINGS: Record<Warning, string> = {
  'unsupported-language':
    'This text seems not to be in the language that it was read as. Its keywords may be poor or missing.',
  'window-narrowed': 'The window was narrowed, as the text is too long for it.',
  'dead-lettered': 'The pipeline could not process this document.',
};

export function ExplanationView({ explanation }: { explanation: Explanation }): VNode {
  const { keywords, warnings = [] } = explanation;
  const [chosenKey, choose] = useState<string>();
  const chosen: ExplainedKeyword | undefined = keywords.find(({ key }) => key === chosenKey) ?? keywords[0];
  const props = { explanation, chosen, choose };
  return (
    <>
      {warnings.map((warning) => (
        <p class="notice">{WARNINGS[warning]}</p>
      ))}
      <div class="explanation">
        <TextCard {...props} />
        <KeywordsCard {...props} />
        <ReasonsCard {...props} />
        <GraphCard {...props} />
        <CurveCard key={explanation.method} {...props} />
        <MethodsCard {...props} />
      </div>
    </>
  );
}
