import type { VNode } from 'preact';
import { Bar, Card } from './card.tsx';
import type { ViewProps } from './view-props.ts';

/** It brings its own space, a no-break one, so that it never stands alone on a line. */
export function KnownTick(): VNode {
  return (
    <span class="tick" role="img" aria-label="among the authors' keywords" title="Among the authors' keywords">
      &nbsp;✓
    </span>
  );
}

export function KeywordsCard({ explanation, chosen, choose }: ViewProps): VNode {
  const { keywords, known, method, model } = explanation;
  const source = <span class="muted">{model === 'none' ? method : `${method} · model ${model.slice(0, 8)}`}</span>;
  return (
    <Card name="keywords" title="Keywords" aside={source}>
      {keywords.length === 0 && <p class="muted">None found.</p>}
      {/* Radio buttons, so that the arrow keys step through them. */}
      <div class="ranking" role="radiogroup" aria-labelledby="keywords-title">
        {keywords.map((keyword, place) => (
          <label key={keyword.key}>
            <input type="radio" name="keyword" checked={keyword === chosen} onChange={() => choose(keyword.key)} />
            <span class="number">{place + 1}</span>
            <span>
              <bdi>{keyword.text}</bdi>
              {keyword.known && <KnownTick />}
            </span>
            <Bar share={keyword.score / keywords[0].score} />
            <span class="number">{keyword.score.toFixed(keywords[0].score < 10 ? 2 : 0)}</span>
          </label>
        ))}
      </div>
      {known.length > 0 && (
        <>
          <h3>
            Authors' keywords: {known.filter(({ found }) => found).length} of {known.length} found
          </h3>
          <ul class="chips">
            {known.map(({ text, found }) => (
              <li class={found ? 'found' : undefined}>
                {found && '✓ '}
                <bdi>{text}</bdi>
              </li>
            ))}
          </ul>
        </>
      )}
    </Card>
  );
}
