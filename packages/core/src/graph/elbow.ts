/**
 * The index of the point of a curve that is farthest from the line through its ends; the first point, if no single one
 * is. Of two points, the higher. Tixier et al. 2016, Algorithm 2.
 */
export function elbow(curve: readonly number[]): number {
  const last = curve.length - 1;
  if (last < 2) return curve[last] > curve[0] ? last : 0;
  const slope = (curve[last] - curve[0]) / last;
  // The vertical distance is in proportion to the perpendicular one.
  const distances = curve.map((value, index) => Math.abs(value - curve[0] - slope * index));
  const nearlyGreatest = distances.reduce((a, b) => Math.max(a, b)) - 1e-12;
  const first = distances.findIndex((distance) => distance >= nearlyGreatest);
  return first === distances.findLastIndex((distance) => distance >= nearlyGreatest) ? first : 0;
}
