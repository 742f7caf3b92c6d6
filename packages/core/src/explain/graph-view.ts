import { DECOMPOSE } from '../graph/decompose.ts';
import { LEVEL_RULES, shellsOf } from '../graph/levels.ts';
import type { GraphOfWords } from '../graph/to-graphology.ts';
import { graphOf, selectVertices } from '../graph/vertices.ts';
import type { Settings } from '../options.ts';
import type { ScannedText } from '../text/scanned-text.ts';
import type { GraphView } from './explanation.ts';
import { layOut } from './lay-out.ts';

/** More make a picture that nobody can read. */
const MAX_NODES = 150;

/** The part of a text's graph-of-words that is worth drawing, laid out, with the shells of the whole. */
export function viewGraph(text: ScannedText, words: GraphOfWords, settings: Settings): GraphView {
  const graph = graphOf(selectVertices(text, settings.posFilter), settings.window);
  const levels = DECOMPOSE[settings.decomposition](graph);
  const shells = graph.vertexCount > 0 ? shellsOf(graph, levels) : [];
  const cut = (rule: keyof typeof LEVEL_RULES): number =>
    shells.length > 0 ? shells[LEVEL_RULES[rule](shells)].level : 0;

  // Both graphs number their words in order of first occurrence.
  const nodes = words
    .nodes()
    .map((key, vertex) => {
      const { label, frequency, coreRank } = words.getNodeAttributes(key);
      return { key, label, frequency, coreRank, level: levels[vertex] };
    })
    .sort((a, b) => b.level - a.level || b.coreRank - a.coreRank)
    .slice(0, MAX_NODES);
  const edges: GraphView['edges'] = [];
  for (let one = 0; one < nodes.length; one++) {
    for (let other = 0; other < one; other++) {
      const edge = words.edge(nodes[other].key, nodes[one].key);
      if (edge !== undefined) edges.push([other, one, words.getEdgeAttribute(edge, 'weight')]);
    }
  }
  const points = layOut(nodes.length, edges);
  return {
    nodes: nodes.map((node, place) => ({ ...node, ...points[place] })),
    edges,
    order: words.order,
    shells,
    cuts: { main: cut('main'), dens: cut('dens'), inf: cut('inf') },
  };
}
