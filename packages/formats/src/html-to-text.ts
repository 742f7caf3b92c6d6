import { Parser } from 'htmlparser2';

const HIDDEN = new Set(['script', 'style', 'template', 'noscript']);
const INLINE = new Set(
  'a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark q s samp small span strong sub sup time tt u var wbr'.split(
    ' ',
  ),
);

/** The text that a browser would show, with a blank line, which ends a phrase, between blocks. */
export function htmlToText(html: string): string {
  const blocks = [''];
  let hiddenDepth = 0;
  const onTag = (name: string, step: number): void => {
    if (HIDDEN.has(name)) hiddenDepth += step;
    else if (!INLINE.has(name)) blocks.push('');
  };
  new Parser({
    onopentagname: (name) => onTag(name, 1),
    onclosetag: (name) => onTag(name, -1),
    ontext: (text) => {
      if (hiddenDepth === 0) blocks[blocks.length - 1] += text;
    },
  }).end(html);
  return blocks
    .map((block) => block.replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .join('\n\n');
}
