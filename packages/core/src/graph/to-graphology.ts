import { UndirectedGraph } from 'graphology';
import { checkedDocument, defaultLanguageOf, type ExtractorInput } from '../extractor.ts';
import { KeywordError } from '../keyword-error.ts';
import { type ExtractionOptions, resolveOptions } from '../options.ts';
import { languageOf } from '../text/languages.ts';
import { spellingOf } from '../text/scanned-text.ts';
import { scan } from '../text/scanner.ts';
import { Vocabulary } from '../text/vocabulary.ts';
import { coreRank, DECOMPOSE } from './decompose.ts';
import { graphOf, selectVertices } from './vertices.ts';

export type WordAttributes = {
  /** The word as it is first written. */
  label: string;
  frequency: number;
  core: number;
  weightedCore: number;
  truss: number;
  /** Over the decomposition that the options name. */
  coreRank: number;
};

/** Nodes are keyed like keywords. An edge's weight counts how often its words fall in one window. */
export type GraphOfWords = UndirectedGraph<WordAttributes, { weight: number }>;

/** A document's graph-of-words, as the graph methods build it with these options, with each word's numbers. */
export function graphOfWords(input: ExtractorInput, options: ExtractionOptions = {}): GraphOfWords {
  const settings = resolveOptions(options);
  const document = checkedDocument(input);
  const language = languageOf(document, defaultLanguageOf(settings));
  if (!language) throw new KeywordError('INVALID_RECORD', `the language ${document.language} is not supported`);
  const text = scan(document, new Vocabulary(language, settings.stopWords));
  const vertices = selectVertices(text, settings.posFilter);
  const graph = graphOf(vertices, settings.window);
  const levels = {
    core: DECOMPOSE.core(graph).slice(),
    'weighted-core': DECOMPOSE['weighted-core'](graph).slice(),
    truss: DECOMPOSE.truss(graph).slice(),
  };

  const result: GraphOfWords = new UndirectedGraph();
  const keys: string[] = [];
  for (let token = 0; token < text.tokenCount; token++) {
    const vertex = vertices.ofToken[token];
    if (vertex === keys.length) {
      keys.push(text.vocabulary.keys[text.forms[token]]);
      result.addNode(keys[vertex], {
        label: spellingOf(text, token),
        frequency: 0,
        core: levels.core[vertex],
        weightedCore: levels['weighted-core'][vertex],
        truss: levels.truss[vertex],
        coreRank: coreRank(graph, levels[settings.decomposition], vertex),
      });
    }
    if (vertex >= 0) result.getNodeAttributes(keys[vertex]).frequency++;
  }
  for (let vertex = 0; vertex < vertices.count; vertex++) {
    for (let at = graph.offsets[vertex]; at < graph.offsets[vertex + 1]; at++) {
      if (graph.neighbours[at] > vertex)
        result.addEdge(keys[vertex], keys[graph.neighbours[at]], { weight: graph.weights[at] });
    }
  }
  return result;
}
