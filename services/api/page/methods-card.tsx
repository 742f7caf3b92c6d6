import type { VNode } from 'preact';
import { Card } from './card.tsx';
import { KnownTick } from './keywords-card.tsx';
import type { ViewProps } from './view-props.ts';

const ROWS = 12;

export function MethodsCard({ explanation, chosen }: ViewProps): VNode {
  return (
    <Card name="methods" title="Methods side by side">
      <div class="columns">
        {explanation.methods.map(({ method, keywords }) => (
          <div class={method === explanation.method ? 'current' : undefined}>
            <h3>{method}</h3>
            <ol>
              {keywords.slice(0, ROWS).map(({ text, key, known }) => (
                <li>
                  {key === chosen?.key ? <mark class="chosen">{text}</mark> : <bdi>{text}</bdi>}
                  {known && <KnownTick />}
                </li>
              ))}
            </ol>
            {keywords.length > ROWS && <p class="muted">and {keywords.length - ROWS} more</p>}
            {keywords.length === 0 && <p class="muted">none</p>}
          </div>
        ))}
      </div>
    </Card>
  );
}
