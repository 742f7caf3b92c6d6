import { createRequire } from 'node:module';

const HIDDEN = new Set(['script', 'style', 'template', 'noscript']);
const INLINE = new Set(
  'a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark q s samp small span strong sub sup time tt u var wbr'.split(
    ' ',
  ),
);

/** Loaded at its first use, since few inputs need it; by `require`, since records are parsed synchronously. */
let htmlparser2: typeof import('htmlparser2') | undefined;

/** Gives each run of text that a browser would show, with its offset in `html`, and tells of each edge of a block. */
export function walkHtml(html: string, onText: (text: string, start: number) => void, onBlock?: () => void): void {
  htmlparser2 ??= createRequire(import.meta.url)('htmlparser2') as typeof import('htmlparser2');
  let hiddenDepth = 0;
  const onTag = (name: string, step: number): void => {
    if (HIDDEN.has(name)) hiddenDepth += step;
    else if (!INLINE.has(name)) onBlock?.();
  };
  const parser = new htmlparser2.Parser({
    onopentagname: (name) => onTag(name, 1),
    onclosetag: (name) => onTag(name, -1),
    ontext: (text) => {
      if (hiddenDepth === 0) onText(text, parser.startIndex);
    },
  });
  parser.end(html);
}

/** The text that a browser would show, with a blank line, which ends a phrase, between blocks. */
export function htmlToText(html: string): string {
  const blocks = [''];
  walkHtml(
    html,
    (text) => (blocks[blocks.length - 1] += text),
    () => blocks.push(''),
  );
  return blocks
    .map((block) => block.replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .join('\n\n');
}
