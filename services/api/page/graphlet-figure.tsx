import type { Graphlet } from '@keytruss/core/explain';
import type { VNode } from 'preact';

const [LEFT, RIGHT, TOP, BOTTOM] = [45, 135, 24, 56];
/** The pivot is at the top left. In this order, no edge of a path or a cycle crosses another. */
const CORNERS = [
  [LEFT, TOP],
  [LEFT, BOTTOM],
  [RIGHT, TOP],
  [RIGHT, BOTTOM],
];
const LONGEST_WORD = 14;

export function signed(value: number): string {
  return `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(2)}`;
}

export function GraphletFigure({ graphlet }: { graphlet: Graphlet }): VNode {
  const { orbit, words, edges, logOdds, keywordCount, support } = graphlet;
  const links = edges.map(([one, other]) => `${words[one]} next to ${words[other]}`).join(', ');
  return (
    <figure
      title={`Orbit ${orbit}. “${words[0]}” was in a keyword in ${keywordCount} of ${support} training documents.`}
    >
      <svg viewBox="0 0 180 80" role="img" aria-label={links}>
        <path d={edges.map(([one, other]) => `M${CORNERS[one].join()}L${CORNERS[other].join()}`).join('')} />
        {words.map((word, place) => {
          const [x, y] = CORNERS[place];
          return (
            <g class={place === 0 ? 'pivot' : undefined}>
              <circle cx={x} cy={y} r="5" />
              <text x={x} y={y === TOP ? y - 10 : y + 18}>
                {word.length > LONGEST_WORD ? `${word.slice(0, LONGEST_WORD - 1)}…` : word}
              </text>
            </g>
          );
        })}
      </svg>
      <figcaption>
        <b>{signed(logOdds)}</b> keyword in {keywordCount} of {support}
      </figcaption>
    </figure>
  );
}
