import { h } from './dom.js';
import { count, findName, fold, percent, words } from './format.js';
import { labelReach, placeLabels } from './labels.js';
import { outline } from './outline.js';
import { isCrowded, layOut } from './skeleton.js';
import { bar, button, note, row, table } from './widgets.js';

/** @import { Turn } from './fight.js' */
/** @import { Bone } from './skeleton.js' */
/** @import { MercyRules, Odds, Part } from './wire.js' */

/**
 * A part's `bionic` replaces it, or a part that it hangs from.
 * @typedef {Part & {hp: number, full: number, chance?: number, struck: boolean, bionic?: string}} PartState
 */

/**
 * A body's own parts, or those of the anatomy that it shares.
 * @param {MercyRules} rules
 * @param {string} body
 */
export function partsOf({ bodies, anatomies = {} }, body) {
  const name = findName(Object.keys(bodies), body);
  const { parts = [], anatomy: shared } = name === undefined ? {} : bodies[name];
  const source = shared && findName(Object.keys(anatomies), shared);
  return source ? anatomies[source] : parts;
}

/**
 * Each part's parent, both folded. The root's is empty.
 * @param {Part[]} parts
 */
export function parentsOf(parts) {
  return new Map(parts.map(({ id, parent }) => [fold(id), fold(parent ?? '')]));
}

/**
 * Joins a body's parts with what the server says of each.
 * @param {Part[]} parts
 * @param {Odds['hit_points']} hitPoints
 * @param {Odds | undefined} odds
 * @param {Turn} turn the last
 * @returns {PartState[]}
 */
export function partStates(parts, hitPoints, odds, { strike, target }) {
  const chances = new Map(odds?.parts.map(({ part, chance }) => [part, chance]));
  const struck = strike?.outcome === 'hit' ? [strike.part, ...strike.extra.map(({ part }) => part)] : [];
  const parents = parentsOf(parts);
  const bionics = new Map(target.added_parts?.map(({ part, type }) => [fold(part), words(type)]));
  /** @type {(id: string | undefined) => string | undefined} */
  const bionicOver = (id) => (id ? bionics.get(id) ?? bionicOver(parents.get(id)) : undefined);
  return parts.map((part, index) => ({
    ...part, hp: hitPoints[index].hp, full: hitPoints[index].max_hp,
    chance: odds && (chances.get(part.id) ?? 0), struck: struck.includes(part.id), bionic: bionicOver(fold(part.id)),
  }));
}

/**
 * @param {PartState[]} parts
 * @param {string} style "figure", "tree", or empty for whichever can be read
 * @param {(style: string) => unknown} restyle
 */
export function anatomy(parts, style, restyle) {
  const bones = layOut(parts);
  const likeliest = likeliestOf(parts);
  const heatOf = (/** @type {PartState} */ { chance = 0 }) => (chance > 0 ? 0.15 + 0.85 * Math.sqrt(chance / likeliest) : 0);
  const isTree = style ? style === 'tree' : isCrowded(bones);
  return [
    isTree ? outline(parts, heatOf) : figures(bones, parts, heatOf),
    parts.some(({ bionic }) => bionic) && note('A part with square corners is artificial: it feels no pain, and does not bleed.'),
    button(isTree ? 'Show as a figure' : 'Show as a tree', () => restyle(isTree ? 'figure' : 'tree'), { class: 'link restyle' }),
  ];
}

/**
 * @param {Bone[]} bones
 * @param {PartState[]} parts
 * @param {(part: PartState) => number} heatOf
 */
function figures(bones, parts, heatOf) {
  return h('div', { class: 'figures' },
    figure('Hit points', 'wounds', bones, parts, ({ hp, full }) => ({
      heat: hp < full ? 0.25 + 0.75 * (1 - hp / full) : 0, label: hp < full ? String(hp >= 1 ? Math.round(hp) : hp > 0 ? '<1' : '×') : '',
    })),
    figure('Where the next blow lands', 'chances', bones, parts, (part) => {
      const { chance = 0 } = part;
      return { heat: heatOf(part), label: chance >= 0.001 ? percent(chance >= 0.1 ? Math.round(chance * 100) / 100 : chance) : '' };
    }));
}

/** @param {PartState[]} parts */
function likeliestOf(parts) {
  return Math.max(0, ...parts.map(({ chance = 0 }) => chance)) || 1;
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
  const readings = bones.map((bone) => {
    const part = /** @type {PartState} */ (byId.get(bone.id));
    return { bone, part, ...read(part) };
  });
  const shapes = readings.map(({ bone, part, heat }) => {
    const { x1, y1, x2, y2, radius } = bone;
    const length = Math.hypot(x2 - x1, y2 - y1);
    const marks = [bone.inside && 'inside', part.bionic && 'artificial', part.hp === 0 && 'gone', part.struck && kind === 'wounds' && 'struck'];
    return h('g', { class: ['bone', ...marks].filter(Boolean).join(' '), style: { '--heat': heat } },
      h('title', {}, `${words(part.id)}${part.bionic ? ` (${part.bionic})` : ''}: ${part.hp} of ${part.full} HP`, part.chance !== undefined && `, ${percent(part.chance)} of blows`),
      h('rect', {
        x: -radius, y: -radius, width: length + 2 * radius, height: 2 * radius, rx: part.bionic ? radius / 4 : radius,
        transform: `translate(${x1} ${y1}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`,
      }));
  });
  const labels = placeLabels(readings).map(({ x, y, label }) => h('text', { x, y }, label));
  return h('figure', { class: kind },
    h('svg', { viewBox: frame(bones), role: 'img', 'aria-label': `${title}. The table of parts has the figures.` }, shapes, labels),
    h('figcaption', {}, title));
}

/** @param {Bone[]} bones */
function frame(bones) {
  const margin = 6;
  const xs = bones.flatMap(({ x1, x2, radius }) => [x1, x2].flatMap((x) => [x - Math.max(radius, labelReach.x), x + Math.max(radius, labelReach.x)]));
  const ys = bones.flatMap(({ y1, y2, radius }) => [y1, y2].flatMap((y) => [y - radius - labelReach.y / 2, y + radius + labelReach.y / 2]));
  const [left, top] = [Math.min(-120, ...xs) - margin, Math.min(...ys) - margin];
  return [left, top, Math.max(120, ...xs) + margin - left, Math.max(...ys) + margin - top].join(' ');
}

/**
 * The hurt parts come first, and then the likeliest.
 * @param {PartState[]} parts
 */
export function partsTable(parts) {
  const likeliest = likeliestOf(parts);
  const hurt = (/** @type {PartState} */ { hp, full }) => Number(hp < full);
  const rows = parts.toSorted((a, b) => hurt(b) - hurt(a) || (b.chance ?? 0) - (a.chance ?? 0)).map((part) => row([
    [words(part.id), (part.vital || part.inside) && h('small', {}, part.vital ? ' vital' : ' inside'), part.bionic && h('small', { class: 'artificial' }, ` ${part.bionic}`)],
    h('span', { class: 'gauge' }, bar(part.hp / part.full, hurt(part) ? 'bad' : ''), `${part.hp} / ${part.full}`),
    part.chance === undefined ? 'not known' : h('span', { class: 'gauge' }, bar(part.chance / likeliest, 'info'), percent(part.chance)),
  ], { class: part.struck ? 'chosen' : undefined }));
  return [table('Parts', ['Part', 'Hit points', 'Chance'], rows), note(`${count(parts.length, 'part')}, the hurt and the likeliest first. The list scrolls.`)];
}
