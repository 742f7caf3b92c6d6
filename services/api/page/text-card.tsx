import type { Span } from '@keytruss/core/explain';
import type { ComponentChild, VNode } from 'preact';
import { Card } from './card.tsx';
import type { ViewProps } from './view-props.ts';

/** Where keywords overlap, the chosen one is marked, and otherwise the longer one. */
function highlighted(field: Span['field'], { explanation, chosen, choose }: ViewProps): ComponentChild[] {
  const source = explanation.document[field] ?? '';
  const taken = new Uint8Array(source.length);
  const marks: (Span & { key: string })[] = [];
  const longestFirst = explanation.keywords.toSorted((a, b) => b.words.length - a.words.length);
  for (const { key, occurrences } of chosen ? [chosen, ...longestFirst] : []) {
    for (const span of occurrences) {
      if (span.field !== field || taken.subarray(span.start, span.end).includes(1)) continue;
      taken.fill(1, span.start, span.end);
      marks.push({ ...span, key });
    }
  }
  marks.sort((a, b) => a.start - b.start);
  const parts = marks.flatMap(({ key, start, end }, place) => [
    source.slice(marks[place - 1]?.end ?? 0, start),
    <mark class={key === chosen?.key ? 'chosen' : undefined} onClick={() => choose(key)}>
      {source.slice(start, end)}
    </mark>,
  ]);
  return [...parts, source.slice(marks.at(-1)?.end ?? 0)];
}

export function TextCard(props: ViewProps): VNode {
  const { title, text } = props.explanation.document;
  return (
    <Card name="text" title="Text">
      <div class="prose" tabIndex={0}>
        {title && <h3 dir="auto">{highlighted('title', props)}</h3>}
        <p dir="auto">{highlighted('text', props)}</p>
        {!title && !text && <p class="muted">There is no text.</p>}
      </div>
    </Card>
  );
}
