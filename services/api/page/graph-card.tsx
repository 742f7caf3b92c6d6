import type { GraphView } from '@keytruss/core/explain';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Card, Measured } from './card.tsx';
import { placeLabels } from './place-labels.ts';
import type { ViewProps } from './view-props.ts';

const HEIGHT = 400;
const PADDING = 30;

/** The style sheet mixes a shell's colour from this: 0% for the outermost, 100% for the main core or truss. */
function depthStyle({ shells }: GraphView, level: number): Record<string, string> {
  const place = shells.findIndex((shell) => shell.level === level);
  return { '--depth': `${100 - (100 * place) / Math.max(1, shells.length - 1)}%` };
}

function Drawing({ explanation, chosen, choose, lowest, width }: ViewProps & { lowest: number; width: number }): VNode {
  const { graph, keywords } = explanation;
  const greatest = Math.max(1, ...graph.nodes.map(({ coreRank }) => coreRank));
  const discs = graph.nodes.map((node) => ({
    ...node,
    x: PADDING + node.x * (width - 2 * PADDING),
    y: PADDING + node.y * (HEIGHT - 2 * PADDING),
    radius: 3 + Math.min(8, width / 70) * Math.sqrt(node.coreRank / greatest),
    isChosen: chosen?.words.includes(node.key) ?? false,
    isKept: node.level >= lowest,
  }));
  const kept = discs.filter(({ isKept }) => isKept).sort((a, b) => Number(b.isChosen) - Number(a.isChosen));
  const lines = (wanted: (one: (typeof discs)[0], other: (typeof discs)[0]) => boolean): string =>
    graph.edges
      .map(([one, other]) => [discs[one], discs[other]])
      .filter(([one, other]) => one.isKept && other.isKept && wanted(one, other))
      .map(([one, other]) => `M${one.x} ${one.y}L${other.x} ${other.y}`)
      .join('');
  const chooseWord = (word: string): void => {
    const keyword = keywords.find(({ words }) => words.includes(word));
    if (keyword) choose(keyword.key);
  };
  const words = kept.map(({ label }) => label).join(', ');

  return (
    <svg viewBox={`0 0 ${width} ${HEIGHT}`} role="img" aria-label={`Graph of the words ${words}`}>
      <path class="edges" d={lines(() => true)} />
      <path class="edges chosen" d={lines((one, other) => one.isChosen || other.isChosen)} />
      {discs.map(({ key, label, level, coreRank, x, y, radius, isChosen, isKept }) => (
        <circle
          key={key}
          class={`node${isChosen ? ' chosen' : ''}${isKept ? '' : ' peeled'}`}
          style={depthStyle(graph, level)}
          cx={x}
          cy={y}
          r={radius}
          onClick={() => chooseWord(key)}
        >
          <title>{`${label}: level ${level}, CoreRank ${coreRank}`}</title>
        </circle>
      ))}
      {placeLabels(kept, width).map(({ x, y, text }) => (
        <text x={x} y={y}>
          {text}
        </text>
      ))}
    </svg>
  );
}

export function GraphCard(props: ViewProps): VNode {
  const { graph, settings } = props.explanation;
  const [peeling, setPeeling] = useState({ graph, shells: 0 });
  const outsideIn = graph.shells.toReversed();
  // Another graph starts whole.
  const peeled = peeling.graph === graph ? peeling.shells : 0;
  if (outsideIn.length === 0) {
    return (
      <Card name="graph" title="Graph of words">
        <p class="muted">There are no words to draw.</p>
      </Card>
    );
  }

  const lowest = outsideIn[peeled].level;
  const wordCount = outsideIn.slice(peeled).reduce((sum, { size }) => sum + size, 0);
  const state = `${settings.decomposition} ≥ ${lowest}: ${wordCount} of ${graph.order} words`;
  const slider = (
    <label class="peel row">
      <span class="muted">Peel</span>
      <input
        type="range"
        max={outsideIn.length - 1}
        value={peeled}
        aria-valuetext={state}
        onInput={(event) => setPeeling({ graph, shells: event.currentTarget.valueAsNumber })}
      />
      <output>{state}</output>
    </label>
  );
  return (
    <Card name="graph" title="Graph of words" aside={slider}>
      <Measured>{(width) => <Drawing {...props} lowest={lowest} width={width} />}</Measured>
      <p class="legend muted">
        Shell
        {outsideIn.map(({ level }) => (
          <span style={depthStyle(graph, level)}>{level}</span>
        ))}
        <i>
          Window {settings.window}. Size shows CoreRank.
          {graph.nodes.length < graph.order && ` The ${graph.nodes.length} innermost words are drawn.`}
        </i>
      </p>
    </Card>
  );
}
