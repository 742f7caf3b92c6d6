import { UndirectedGraph } from 'graphology';
import forceAtlas2 from 'graphology-layout-forceatlas2';
import noverlap from 'graphology-layout-noverlap';
import type { GraphNode, GraphView } from './explanation.ts';

type Point = Pick<GraphNode, 'x' | 'y'>;

// Both packages are CommonJS with the types of an ES module, so the compiler looks for them one `default` too deep.
const forces = forceAtlas2 as unknown as typeof forceAtlas2.default;
const spacing = noverlap as unknown as typeof noverlap.default;

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** The side of the square in which nodes are kept apart, and the room that each gets there. */
const SIDE = 1000;
const NODE_RADIUS = 22;

function fit(graph: UndirectedGraph<Point>, side: number): void {
  for (const axis of ['x', 'y'] as const) {
    const values = graph.mapNodes((_, point) => point[axis]);
    const least = Math.min(...values);
    const range = Math.max(...values) - least;
    graph.forEachNode((_, point) => {
      point[axis] = side * (range > 0 ? (point[axis] - least) / range : 0.5);
    });
  }
}

/** ForceAtlas2 positions in the unit square. They start on a spiral, so the same graph always looks the same. */
export function layOut(count: number, edges: GraphView['edges']): Point[] {
  const graph = new UndirectedGraph<Point & { size: number }>();
  for (let node = 0; node < count; node++) {
    const radius = Math.sqrt(node + 1);
    const angle = node * GOLDEN_ANGLE;
    graph.addNode(node, { x: radius * Math.cos(angle), y: radius * Math.sin(angle), size: NODE_RADIUS });
  }
  for (const [one, other, weight] of edges) graph.addEdge(one, other, { weight });
  forces.assign(graph, { iterations: 200, settings: { ...forces.inferSettings(graph), edgeWeightInfluence: 0.5 } });
  fit(graph, SIDE);
  spacing.assign(graph, { maxIterations: 100 });
  fit(graph, 1);
  return graph.mapNodes((_, { x, y }) => ({ x, y }));
}
