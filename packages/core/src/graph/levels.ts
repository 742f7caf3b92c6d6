import { scratch } from '../scratch.ts';
import { elbow } from './elbow.ts';
import type { WordGraph } from './word-graph.ts';

/** One level of a decomposition. */
export interface Shell {
  level: number;
  /** The vertices at exactly this level. */
  size: number;
  /** |E| / (|V| (|V| - 1)) of the subgraph induced by the vertices at this level or above. */
  density: number;
}

const sizeBuffer = scratch(Int32Array);
const edgeBuffer = scratch(Int32Array);

/** The shells that are not empty, from the main core or truss down. */
export function shellsOf({ vertexCount, offsets, neighbours }: WordGraph, levels: Int32Array): Shell[] {
  let top = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++) top = Math.max(top, levels[vertex]);
  const sizes = sizeBuffer(top + 1).fill(0, 0, top + 1);
  const edgeEnds = edgeBuffer(top + 1).fill(0, 0, top + 1);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const level = levels[vertex];
    sizes[level]++;
    // An edge belongs to the lower of its ends' levels: it counts twice from the lower end, or once from each.
    let ends = 0;
    for (let at = offsets[vertex]; at < offsets[vertex + 1]; at++) {
      const lead = levels[neighbours[at]] - level;
      ends += (~lead >>> 31) + ((0 - lead) >>> 31);
    }
    edgeEnds[level] += ends;
  }

  const shells: Shell[] = [];
  for (let level = top, vertices = 0, edges = 0; level >= 0; level--) {
    if (sizes[level] === 0) continue;
    vertices += sizes[level];
    edges += edgeEnds[level] / 2;
    shells.push({ level, size: sizes[level], density: edges / Math.max(1, vertices * (vertices - 1)) });
  }
  return shells;
}

/** The rules that choose the lowest shell to keep, by its index. Tixier et al. 2016, §5.1, §5.2 and §6.1. */
export const LEVEL_RULES: Record<'main' | 'dens' | 'inf', (shells: readonly Shell[]) => number> = {
  main: () => 0,
  dens: (shells) => elbow(shells.map((shell) => shell.density)),
  // Algorithm 3 as printed does not give the paper's figures. This does: ignore the first difference in size, and
  // stop before the first shell that is smaller than the one above it.
  inf: (shells) => Math.max(0, shells.findIndex((shell, at) => at > 1 && shell.size < shells[at - 1].size) - 1),
};
