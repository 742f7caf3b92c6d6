import { type InlineParser, parser, Table } from '@lezer/markdown';
import type { Format } from './format.ts';
import { walkHtml } from './html.ts';
import { wholeFile } from './plain-text.ts';

type Span = [start: number, end: number];

const MAX_LINKS_AND_TAGS = 1000;

/** The parser's time grows with the square of a paragraph's links and tags, so too many leave it plain text. */
const crowdedParagraph: InlineParser = {
  name: 'CrowdedParagraph',
  before: 'Escape',
  parse: ({ text, offset, end }, _, at) => (at === offset && text.split(/[[<]/).length > MAX_LINKS_AND_TAGS ? end : -1),
};
const markdownParser = parser.configure([Table, { remove: ['Emphasis'], parseInline: [crowdedParagraph] }]);

/** YAML or TOML between two rules. Its first line has a key, a table or a comment, unlike prose under a rule. */
const FRONT_MATTER = /^(---|\+\+\+)[ \t]*[\r\n]\s*(["\w.-]+ *[:=]|\[|#)[^]*?[\r\n](\1|\.\.\.)[ \t]*(?=[\r\n]|$)/;
const NOT_PROSE = new Set(['FencedCode', 'CodeBlock', 'URL', 'LinkTitle', 'LinkLabel', 'LinkReference', 'Entity']);
const HTML = /^(HTML|Comment|ProcessingInstruction)/;

/** Tags, comments, entities, scripts and styles: all that does not read in a browser as it is written. */
function markupIn(html: string, offset: number): Span[] {
  const spans: Span[] = [];
  let end = 0;
  walkHtml(html, (text, start) => {
    if (!html.startsWith(text, start) || html[start] === '&') return;
    spans.push([offset + end, offset + start]);
    end = start + text.length;
  });
  return [...spans, [offset + end, offset + html.length]];
}

function spansToBlank(source: string): Span[] {
  const bodyStart = FRONT_MATTER.exec(source)?.[0].length ?? 0;
  const spans: Span[][] = [[[0, bodyStart]]];
  // The parser knows only LF.
  const body = source.slice(bodyStart).replaceAll('\r\n', ' \n').replaceAll('\r', '\n');
  markdownParser.parse(body).iterate({
    enter({ name, from, to }) {
      if (NOT_PROSE.has(name)) spans.push([[bodyStart + from, bodyStart + to]]);
      else if (HTML.test(name)) spans.push(markupIn(body.slice(from, to), bodyStart + from));
      else return true;
      return false;
    },
  });
  return spans.flat();
}

/**
 * The source with all but its prose blanked, so that a keyword's offsets hold in the file too. A bar starts each
 * blank, since a phrase that ran across one would not stand so in the file.
 */
function proseOf(source: string): string {
  let prose = '';
  for (const [start, end] of spansToBlank(source)) {
    prose +=
      source.slice(prose.length, start) +
      source
        .slice(start, end)
        .replace(/[^\r\n]/g, ' ')
        .replace(' ', '|');
  }
  return prose + source.slice(prose.length);
}

export const markdown: Format = wholeFile(proseOf);
