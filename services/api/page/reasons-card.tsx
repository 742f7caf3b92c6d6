import type { ExplainedKeyword, FeatureLift, GraphView } from '@keytruss/core/explain';
import type { VNode } from 'preact';
import { Bar, Card } from './card.tsx';
import { GraphletFigure, signed } from './graphlet-figure.tsx';
import type { ViewProps } from './view-props.ts';

function Features({ features }: { features: FeatureLift[] }): VNode {
  const greatest = Math.max(...features.map(({ lift }) => Math.abs(lift)));
  return (
    <>
      <ul class="features">
        {features.map(({ description, group, lift }) => (
          <li class={lift < 0 ? 'lowers' : undefined} title={`A feature of the group “${group}”`}>
            <span>{description}</span>
            <Bar share={Math.abs(lift) / greatest} />
            <span class="number">{signed(lift)}</span>
          </li>
        ))}
      </ul>
      <p class="muted">Log-odds gained, against a typical candidate of this text.</p>
    </>
  );
}

function Words({ keyword, graph, level }: { keyword: ExplainedKeyword; graph: GraphView; level: string }): VNode {
  return (
    <table>
      <thead>
        <tr>
          <th>word</th>
          <th class="number">count</th>
          <th class="number">{level}</th>
          <th class="number">CoreRank</th>
        </tr>
      </thead>
      <tbody>
        {graph.nodes
          .filter(({ key }) => keyword.words.includes(key))
          .map((node) => (
            <tr>
              <td>{node.label}</td>
              <td class="number">{node.frequency}</td>
              <td class="number">{node.level}</td>
              <td class="number">{node.coreRank}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

export function ReasonsCard({ explanation: { graph, settings, method }, chosen }: ViewProps): VNode {
  if (!chosen) {
    return (
      <Card name="reasons" title="Why">
        <p class="muted">A keyword's reasons appear here.</p>
      </Card>
    );
  }
  return (
    <Card name="reasons" title={`Why “${chosen.text}”`}>
      {chosen.features.length > 0 && <Features features={chosen.features} />}
      {chosen.graphlets.length === 0 && (
        <>
          <h3>Its words in the graph</h3>
          <Words keyword={chosen} graph={graph} level={settings.decomposition} />
          {method === 'ranker' && <p class="muted">The model knows no graphlet around these words here.</p>}
        </>
      )}
      {chosen.graphlets.length > 0 && (
        <>
          <h3>Strongest graphlets</h3>
          <div class="graphlets">
            {chosen.graphlets.map((graphlet) => (
              <GraphletFigure graphlet={graphlet} />
            ))}
          </div>
        </>
      )}
    </Card>
  );
}
