export interface Point {
  name: string;
  isOurs: boolean;
  /** Abstracts per CPU-second. */
  rate: number;
  f1: number;
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [720, 420, 56, 700, 16, 370];
const DECADES = 5;
const MAX_F1 = 35;

const xOf = (rate: number): number => Math.round(LEFT + ((RIGHT - LEFT) * Math.log10(Math.max(1, rate))) / DECADES);
const yOf = (f1: number): number => Math.round(BOTTOM - ((BOTTOM - TOP) * f1) / MAX_F1);

/** A dot or a label, by its centre. */
interface Box {
  x: number;
  y: number;
  width: number;
}

/** The first free place at a dot: to its right, above, below or to its left. */
function placeLabel(name: string, x: number, y: number, taken: readonly Box[]): Box {
  const width = 6 * name.length;
  const places = [
    { x: x + width / 2 + 10, y, width },
    { x, y: y - 14, width },
    { x, y: y + 14, width },
    { x: x - width / 2 - 10, y, width },
  ];
  const collides = (a: Box, b: Box): boolean =>
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 + 4 && Math.abs(a.y - b.y) < 12;
  return places.find((place) => !taken.some((box) => collides(place, box))) ?? places[0];
}

/** Accuracy against speed, as SVG. */
export function scatterPlot(points: readonly Point[]): string {
  const parts = [`<rect width="${WIDTH}" height="${HEIGHT}" fill="white"/>`];
  for (let rate = 1; rate <= 10 ** DECADES; rate *= 10) {
    parts.push(`<path d="M${xOf(rate)} ${TOP}V${BOTTOM}" stroke="#e4e4e4"/>`);
    parts.push(
      `<text x="${xOf(rate)}" y="${BOTTOM + 18}" text-anchor="${rate > 1e4 ? 'end' : 'middle'}">${rate.toLocaleString('en')}</text>`,
    );
  }
  for (let f1 = 0; f1 <= MAX_F1; f1 += 5) {
    parts.push(`<path d="M${LEFT} ${yOf(f1)}H${RIGHT}" stroke="#e4e4e4"/>`);
    parts.push(`<text x="${LEFT - 8}" y="${yOf(f1) + 4}" text-anchor="end">${f1}</text>`);
  }
  parts.push(
    `<text x="${(LEFT + RIGHT) / 2}" y="${HEIGHT - 10}" text-anchor="middle">unseen abstracts per CPU-second</text>`,
  );
  parts.push(`<text transform="translate(16 ${(TOP + BOTTOM) / 2}) rotate(-90)" text-anchor="middle">F1@10</text>`);
  const taken = points.map(({ rate, f1 }) => ({ x: xOf(rate), y: yOf(f1), width: 8 }));
  for (const { name, isOurs, rate, f1 } of points.toSorted((a, b) => b.rate - a.rate)) {
    const [x, y, colour] = [xOf(rate), yOf(f1), isOurs ? '#0b5cad' : '#555'];
    const label = placeLabel(name, x, y, taken);
    taken.push(label);
    parts.push(`<circle cx="${x}" cy="${y}" r="4" fill="${colour}"/>`);
    parts.push(`<text x="${label.x}" y="${label.y + 4}" text-anchor="middle" fill="${colour}">${name}</text>`);
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13">\n${parts.join('\n')}\n</svg>\n`;
}
