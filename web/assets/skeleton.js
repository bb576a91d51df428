// Lays out any tree of parts as a figure. A body with four or five limbs is seen from the side, one with more from
// above, and any other stands upright. Names are only hints, for left, right, tail and hand.

import { fold } from './format.js';

/** @import { Part } from './wire.js' */

/**
 * A part is drawn as a thick line with round ends, which is a disc if the ends meet.
 * @typedef {{id: string, x1: number, y1: number, x2: number, y2: number, radius: number, inside: boolean, isPacked?: boolean}} Bone
 */
/** @typedef {{part: Part, side: number, children: Joint[], vital: boolean}} Joint */

/**
 * Where a branch leaves the trunk: from a point on its axis, through its outline at `bearing`, and on at `heading`.
 * @typedef {{x: number, y: number, bearing: number, heading: number, stretch?: number}} Socket
 */
/**
 * @typedef {object} Posture
 * @property {{x: number, y: number}} end of the trunk's axis, whose middle is the origin
 * @property {(joint: Joint, index: number) => string} regionOf
 * @property {Record<string, (place: number, fan: number) => Socket>} sockets `place` runs from -1 to 1 within a region; `fan` is that as an angle
 */

const [up, down] = [-Math.PI / 2, Math.PI / 2];
const trunkRadius = 46;
const gap = 2.5;
const maxLegibleParts = 50;

/** @type {Posture} */
const upright = {
  end: { x: 0, y: 36 },
  regionOf({ part, side, vital }, index) {
    if (vital) return 'head';
    if (part.mobility || /tail/i.test(part.id)) return 'legs';
    return (side || index % 2 - 0.5) < 0 ? 'left' : 'right';
  },
  sockets: {
    head: (_, fan) => ({ x: 0, y: -36, bearing: up + fan, heading: up + fan }),
    legs: (_, fan) => ({ x: 0, y: 36, bearing: down - fan * 1.2, heading: down - fan / 2 }),
    left: (place, fan) => ({ x: 0, y: 20 * place - 36, bearing: Math.PI + 0.3 - fan / 2, heading: Math.PI - 0.55 - fan }),
    right: (place, fan) => ({ x: 0, y: 20 * place - 36, bearing: -0.3 + fan / 2, heading: 0.55 + fan }),
  },
};

/** @type {Posture} */
const onAllFours = {
  end: { x: 54, y: 0 },
  regionOf: ({ part, vital }) => (vital && 'head') || (part.mobility && 'legs') || (/tail/i.test(part.id) ? 'tail' : 'back'),
  sockets: {
    head: (_, fan) => ({ x: -54, y: 0, bearing: fan - 2.4, heading: fan - 2.3 }),
    legs: (place) => ({ x: 54 * place, y: 0, bearing: down - Math.cbrt(place) * 0.3, heading: down - place * 0.3, stretch: 0.5 }),
    tail: (_, fan) => ({ x: 54, y: 0, bearing: fan - 0.6, heading: fan - 0.9, stretch: 0.8 }),
    back: (place, fan) => ({ x: 20 * place, y: 0, bearing: up + fan / 2, heading: up + fan / 2 }),
  },
};

/**
 * The trunk is as long as its rows of legs need.
 * @param {Joint[]} legs
 * @returns {Posture}
 */
function fromAbove(legs) {
  const isLeft = (/** @type {Joint} */ leg) => (leg.side || legs.indexOf(leg) % 2 - 0.5) < 0;
  const left = legs.filter(isLeft).length;
  const y = Math.max(36, 20 * (Math.max(left, legs.length - left) - 1));
  return {
    end: { x: 0, y },
    regionOf(joint) {
      if (legs.includes(joint)) return isLeft(joint) ? 'left' : 'right';
      return joint.vital || !/tail/i.test(joint.part.id) ? 'front' : 'tail';
    },
    sockets: {
      front: (_, fan) => ({ x: 0, y: -y, bearing: up + fan, heading: up + fan }),
      tail: (_, fan) => ({ x: 0, y, bearing: down - fan, heading: down - fan, stretch: 0.5 }),
      left: (place) => ({ x: 0, y: y * place, bearing: Math.PI, heading: Math.PI - place * 0.35, stretch: 0.3 }),
      right: (place) => ({ x: 0, y: y * place, bearing: 0, heading: place * 0.35, stretch: 0.3 }),
    },
  };
}

/** @param {Part[]} parts */
export function layOut(parts) {
  const root = grow(parts);
  const outside = root.children.filter(({ part }) => !part.inside);
  const legs = outside.filter(({ part }) => part.mobility);
  const posture = legs.length >= 6 ? fromAbove(legs) : legs.length >= 4 ? onAllFours : upright;
  const { x, y } = posture.end;
  /** @type {Bone[]} */
  const bones = [{ id: root.part.id, x1: -x, y1: -y, x2: x, y2: y, radius: trunkRadius, inside: false }];
  pack(bones, root.children.filter(({ part }) => part.inside), { x: 0, y: 10, width: 54, height: 52 + y });

  for (const [region, joints] of Map.groupBy(outside, posture.regionOf)) {
    if (posture === upright) joints.sort((a, b) => a.side - b.side);
    joints.forEach((joint, index) => {
      const place = joints.length === 1 ? 0 : (2 * index) / (joints.length - 1) - 1;
      const socket = posture.sockets[region](place, place * Math.min(1.1, 0.42 * (joints.length - 1)));
      const reach = trunkRadius + gap + girth(joint);
      extend(bones, joint, socket.x + reach * Math.cos(socket.bearing), socket.y + reach * Math.sin(socket.bearing), socket.heading, socket.stretch);
    });
  }
  return bones;
}

/**
 * Whether some parts would hide others, or all would be too small.
 * @param {Bone[]} bones
 */
export function isCrowded(bones) {
  if (bones.length > maxLegibleParts) return true;
  const discs = bones.filter(({ isPacked }) => !isPacked).flatMap(({ id, x1, y1, x2, y2, radius }) => (
    [0, 0.25, 0.5, 0.75, 1].map((along) => ({ id, radius, x: x1 + (x2 - x1) * along, y: y1 + (y2 - y1) * along }))));
  return discs.some((a) => discs.some((b) => a.id !== b.id && Math.hypot(a.x - b.x, a.y - b.y) < 0.7 * (a.radius + b.radius)));
}

/** @param {Part[]} parts */
export function grow(parts) {
  /** @type {Map<string, Joint>} */
  const joints = new Map(parts.map((part) => {
    const side = Number(/right/i.test(part.id)) - Number(/left/i.test(part.id));
    return [fold(part.id), { part, side, children: [], vital: false }];
  }));
  const all = [...joints.values()];
  for (const joint of all) if (joint.part.parent) joints.get(fold(joint.part.parent))?.children.push(joint);
  const root = all.find(({ part }) => !part.parent) ?? all[0];
  markVital(root);
  return root;
}

/**
 * @param {Joint} joint
 * @returns {boolean}
 */
function markVital(joint) {
  joint.vital = joint.children.map(markVital).includes(true) || Boolean(joint.part.vital);
  return joint.vital;
}

/** @param {Joint} joint */
function isHead({ vital, children }) {
  return vital && (children.length !== 1 || Boolean(children[0].part.inside));
}

/** @param {Joint} joint */
function girth(joint) {
  if (isHead(joint)) return joint.children.length > 0 ? 33 : 22;
  const size = Math.min(joint.part.max_hp, 40);
  return size < 10 ? 4 : 7 + size * 0.3;
}

/** @param {Joint} joint */
function lengthOf(joint) {
  const { part, children, vital } = joint;
  if (vital) return isHead(joint) ? 0 : 2;
  if (part.max_hp < 10) return 11;
  if (children.length > 2) return 8;
  if (part.mobility === 'limb') return 84;
  if (part.mobility || /hand/i.test(part.id)) return 14;
  return children.some((child) => child.children.length > 0 && child.part.max_hp >= part.max_hp) ? 10 : 58;
}

/**
 * Draws a part whose first end is at x, y, and then all that hangs from it.
 * @param {Bone[]} bones
 * @param {Joint} joint
 * @param {number} x
 * @param {number} y
 * @param {number} heading
 * @param {number} [stretch] scales the part's length
 */
function extend(bones, joint, x, y, heading, stretch = 1) {
  const [radius, length] = [girth(joint), lengthOf(joint) * stretch];
  const [x2, y2] = [x + length * Math.cos(heading), y + length * Math.sin(heading)];
  bones.push({ id: joint.part.id, x1: x, y1: y, x2, y2, radius, inside: false });

  const isFeature = (/** @type {Joint} */ { part, children }) => part.inside || (isHead(joint) && children.length === 0);
  const brow = isHead(joint) ? radius * 0.6 : 0; // is left bare for the label
  pack(bones, joint.children.filter(isFeature), { x: (x + x2) / 2, y: (y + y2 + brow) / 2, width: radius * 1.35, height: radius * 1.7 - brow });

  const branches = joint.children.filter((child) => !isFeature(child));
  const droop = joint.vital || joint.part.mobility ? 0 : Math.cos(heading) * 0.6;
  branches.forEach((child, index) => {
    const angle = heading + droop + (index - (branches.length - 1) / 2) * Math.min(branches.length > 2 ? 0.5 : 1.3, 4 / branches.length);
    const reach = radius + gap + girth(child);
    extend(bones, child, x2 + reach * Math.cos(angle), y2 + reach * Math.sin(angle), angle);
  });
}

/**
 * Fits organs or features in a box, as discs in rows. A left and a right share a row.
 * @param {Bone[]} bones
 * @param {Joint[]} joints
 * @param {{x: number, y: number, width: number, height: number}} box
 */
function pack(bones, joints, box) {
  /** @type {(joint: Joint) => Joint[]} */
  const withAllBelow = (joint) => [joint, ...joint.children.flatMap(withAllBelow)];
  const all = joints.flatMap(withAllBelow);
  const perRow = Math.max(3, Math.ceil(Math.sqrt(all.length)));
  /** @type {Joint[][]} */
  const rows = [];
  for (const joint of all) {
    const last = rows.at(-1);
    const fits = last && (all.length > 12 ? last.length < perRow : joint.side === -last[0].side && last.length < (joint.side ? 2 : 3));
    if (fits) last.push(joint);
    else rows.push([joint]);
  }
  const pitch = Math.min(box.height / rows.length, box.width / Math.max(2, ...rows.map((row) => row.length)));
  rows.forEach((row, line) => row.forEach(({ part, side }, column) => {
    const x = box.x + (column - (row.length - 1) / 2) * pitch * (side && all.length <= 12 ? 1.6 : 1);
    const y = box.y + (line - (rows.length - 1) / 2) * pitch;
    bones.push({ id: part.id, x1: x, y1: y, x2: x, y2: y, radius: pitch * 0.4, inside: Boolean(part.inside), isPacked: true });
  }));
}
