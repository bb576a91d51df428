// Finds each label of a figure a place on its part where it covers no other, and if it can, no organ or feature.

/** @import { Bone } from './skeleton.js' */

/** @typedef {{x: number, y: number, width: number}} Place */

/** In the figure's units. It is a phone's, which strike.css makes the larger, so that one layout serves both. */
const fontSize = 17;
const height = fontSize * 1.3;

/** Generous, since the font is the user's. */
const widthOf = (/** @type {string} */ text) => fontSize * [...text].reduce((ems, letter) => ems + ({ '.': 0.4, '%': 1.05, '<': 0.85, '×': 0.85 }[letter] ?? 0.72), 0.1);

/**
 * The hottest choose first. One that finds no room is left out, and the table of parts still has its figure.
 * @param {{bone: Bone, label: string, heat: number}[]} readings
 * @returns {(Place & {label: string})[]}
 */
export function placeLabels(readings) {
  /** @type {(Place & {label: string})[]} */
  const placed = [];
  const discs = readings.map(({ bone }) => bone).filter(({ isPacked }) => isPacked);
  for (const { bone, label } of readings.filter((each) => each.label && each.bone.radius >= 10).sort((a, b) => b.heat - a.heat)) {
    const width = widthOf(label);
    const free = spotsOn(bone).filter(({ x, y }) => placed.every((other) => Math.abs(x - other.x) >= (width + other.width) / 2 || Math.abs(y - other.y) >= height));
    const spot = free.find(({ x, y }) => discs.every((disc) => (
      disc === bone || Math.abs(x - disc.x1) >= width / 2 + disc.radius || Math.abs(y - disc.y1) >= height / 2 + disc.radius))) ?? free[0];
    if (spot) placed.push({ ...spot, width, label });
  }
  return placed;
}

/**
 * The best first: its middle, then along it, then towards its edge.
 * @param {Bone} bone
 */
function spotsOn({ x1, y1, x2, y2, radius }) {
  const axis = [0.5, 0.25, 0.75, 0, 1].map((along) => ({ x: x1 + (x2 - x1) * along, y: y1 + (y2 - y1) * along }));
  return [0, 0.3, -0.3, 0.6, -0.6].flatMap((shift) => axis.map(({ x, y }) => ({ x, y: y + shift * radius })));
}

/** How far the widest label reaches from its spot. */
export const labelReach = { x: widthOf('100%') / 2, y: height / 2 };
