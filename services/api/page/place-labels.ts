export interface Disc {
  x: number;
  y: number;
  radius: number;
  label: string;
}

export interface Label {
  /** Its middle. */
  x: number;
  y: number;
  text: string;
}

type Box = [x: number, y: number, halfWidth: number, halfHeight: number];

const LETTER_WIDTH = 6.6;
const HALF_HEIGHT = 7;

function overlap(one: Box, other: Box): boolean {
  return Math.abs(one[0] - other[0]) < one[2] + other[2] && Math.abs(one[1] - other[1]) < one[3] + other[3];
}

/** Each disc in turn gets its label on the first side where it covers nothing, or goes without. */
export function placeLabels(discs: readonly Disc[], width: number): Label[] {
  const taken = discs.map(({ x, y, radius }): Box => [x, y, 0.8 * radius, 0.8 * radius]);
  return discs.flatMap(({ x, y, radius, label }) => {
    const half = (label.length * LETTER_WIDTH) / 2;
    const [across, up] = [radius + half + 2, radius + HALF_HEIGHT + 1];
    const box = [
      [x, y - up],
      [x, y + up],
      [x + across, y],
      [x - across, y],
    ]
      .map(([middleX, middleY]): Box => [middleX, middleY, half, HALF_HEIGHT])
      .find((one) => one[0] > half && one[0] < width - half && !taken.some((other) => overlap(one, other)));
    if (!box) return [];
    taken.push(box);
    return { x: box[0], y: box[1], text: label };
  });
}
