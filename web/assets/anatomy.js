import { h, svg } from './dom.js';
import { percent, words } from './format.js';
import { layOut } from './skeleton.js';
import { bar, row } from './widgets.js';

/** @import { Bone } from './skeleton.js' */
/** @import { Odds, Part } from './wire.js' */

/** @typedef {Part & {hp: number, full: number, chance: number, struck: boolean}} PartState */

/**
 * Joins a body's parts with what the server says of each.
 * @param {Part[]} parts
 * @param {Odds} odds
 * @param {string[]} struck
 * @returns {PartState[]}
 */
export function partStates(parts, odds, struck) {
  const chances = new Map(odds.parts.map(({ part, chance }) => [part, chance]));
  return parts.map((part, index) => ({
    ...part, hp: odds.hit_points[index].hp, full: odds.hit_points[index].max_hp,
    chance: chances.get(part.id) ?? 0, struck: struck.includes(part.id),
  }));
}

/** @param {PartState[]} parts */
export function figures(parts) {
  const bones = layOut(parts);
  const likeliest = Math.max(...parts.map(({ chance }) => chance)) || 1;
  return [
    figure('Hit points', 'wounds', bones, parts, ({ hp, full }) => ({
      heat: hp < full ? 0.25 + 0.75 * (1 - hp / full) : 0, label: hp < full ? String(hp >= 1 ? Math.round(hp) : hp > 0 ? '<1' : '×') : '',
    })),
    figure('Where the next blow lands', 'chances', bones, parts, ({ chance }) => ({
      heat: chance > 0 ? 0.15 + 0.85 * Math.sqrt(chance / likeliest) : 0, label: chance >= 0.001 ? percent(chance >= 0.1 ? Math.round(chance * 100) / 100 : chance) : '',
    })),
  ];
}

/**
 * @param {string} title
 * @param {string} kind
 * @param {Bone[]} bones
 * @param {PartState[]} parts
 * @param {(part: PartState) => {heat: number, label: string}} read
 */
function figure(title, kind, bones, parts, read) {
  const byId = new Map(parts.map((part) => [part.id, part]));
  const shapes = bones.map((bone) => {
    const part = /** @type {PartState} */ (byId.get(bone.id));
    const { heat, label } = read(part);
    const { x1, y1, x2, y2, radius } = bone;
    const length = Math.hypot(x2 - x1, y2 - y1);
    const marks = [bone.inside && 'inside', part.hp === 0 && 'gone', part.struck && kind === 'wounds' && 'struck'];
    return svg('g', { class: ['bone', ...marks].filter(Boolean).join(' '), '--heat': heat },
      svg('title', {}, `${words(part.id)}: ${part.hp} of ${part.full} HP, ${percent(part.chance)} of blows`),
      svg('rect', {
        x: -radius, y: -radius, width: length + 2 * radius, height: 2 * radius, rx: radius,
        transform: `translate(${x1} ${y1}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`,
      }),
      // The trunk's label goes above its organs.
      label && radius >= 10 && svg('text', { x: (x1 + x2) / 2, y: bone === bones[0] ? y1 - radius * 0.65 : (y1 + y2) / 2 }, label));
  });
  return h('figure', { class: kind },
    svg('svg', { viewBox: frame(bones), role: 'img', 'aria-label': `${title}. The table of parts has the figures.` }, shapes),
    h('figcaption', {}, title));
}

/** @param {Bone[]} bones */
function frame(bones) {
  const margin = 6;
  const xs = bones.flatMap(({ x1, x2, radius }) => [x1 - radius, x1 + radius, x2 - radius, x2 + radius]);
  const ys = bones.flatMap(({ y1, y2, radius }) => [y1 - radius, y1 + radius, y2 - radius, y2 + radius]);
  const [left, top] = [Math.min(-120, ...xs) - margin, Math.min(...ys) - margin];
  return [left, top, Math.max(120, ...xs) + margin - left, Math.max(...ys) + margin - top].join(' ');
}

/**
 * The hurt parts come first, and then the likeliest.
 * @param {PartState[]} parts
 */
export function partRows(parts) {
  const likeliest = Math.max(...parts.map(({ chance }) => chance)) || 1;
  const hurt = (/** @type {PartState} */ { hp, full }) => Number(hp < full);
  return parts.toSorted((a, b) => hurt(b) - hurt(a) || b.chance - a.chance).map((part) => row([
    [words(part.id), (part.vital || part.inside) && h('small', {}, part.vital ? ' vital' : ' inside')],
    h('span', { class: 'gauge' }, bar(part.hp / part.full, hurt(part) ? 'bad' : ''), `${part.hp} / ${part.full}`),
    h('span', { class: 'gauge' }, bar(part.chance / likeliest, 'info'), percent(part.chance)),
  ], { class: part.struck ? 'chosen' : undefined }));
}
