// Lays out any tree of parts as a figure. Vital parts go up, limbs down and the rest to the sides.
// Names are only hints, for left, right, front and tail.

/** @import { Part } from './wire.js' */

/**
 * A part is drawn as a thick line with round ends, which is a disc if the ends meet.
 * @typedef {{id: string, x1: number, y1: number, x2: number, y2: number, radius: number, inside: boolean}} Bone
 */
/** @typedef {{part: Part, side: number, children: Joint[], vital: boolean}} Joint */

const [up, down] = [-Math.PI / 2, Math.PI / 2];
const trunk = { radius: 46, half: 36 };
const gap = 2.5;

/** @param {Part[]} parts */
export function layOut(parts) {
  const root = grow(parts);
  /** @type {Bone[]} */
  const bones = [{ id: root.part.id, x1: 0, y1: -trunk.half, x2: 0, y2: trunk.half, radius: trunk.radius, inside: false }];
  pack(bones, root.children.filter(({ part }) => part.inside), { x: 0, y: 12, width: 54, height: 88 });

  const regions = Map.groupBy(root.children.filter(({ part }) => !part.inside), regionOf);
  for (const [region, joints] of regions) {
    joints.sort((a, b) => a.side - b.side).forEach((joint, index) => {
      const place = joints.length === 1 ? 0 : (2 * index) / (joints.length - 1) - 1; // from -1 to 1
      const spread = Math.min(1.1, 0.42 * (joints.length - 1));
      if (region === 'top') sprout(bones, joint, -trunk.half, up + place * spread, up + place * spread);
      else if (region === 'bottom') sprout(bones, joint, trunk.half, down - place * (spread + 0.1), down - place * spread * 0.5);
      else sproutSideways(bones, joint, region === 'left' ? -1 : 1, index / joints.length);
    });
  }
  return bones;
}

/** @param {Part[]} parts */
function grow(parts) {
  const fold = (/** @type {string} */ name) => name.trim().toLowerCase();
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

/**
 * @param {Joint} joint
 * @param {number} index
 */
function regionOf({ part, side, vital }, index) {
  if (vital) return 'top';
  const foreleg = side !== 0 && /front|fore/i.test(part.id);
  if ((part.mobility && !foreleg) || /tail/i.test(part.id)) return 'bottom';
  return (side || index % 2 - 0.5) < 0 ? 'left' : 'right';
}

/**
 * @param {Bone[]} bones
 * @param {Joint} joint
 * @param {number} side -1 or 1
 * @param {number} depth how far down the trunk, from 0 to 1
 */
function sproutSideways(bones, joint, side, depth) {
  const mirror = (/** @type {number} */ angle) => (side > 0 ? angle : Math.PI - angle);
  const heading = joint.part.mobility ? -0.6 : 0.55;
  sprout(bones, joint, trunk.half * (2.4 * depth - 1), mirror(depth > 0 ? 0 : -0.3), mirror(heading + depth * 0.6));
}

/**
 * Starts a branch on the trunk's outline.
 * @param {Bone[]} bones
 * @param {Joint} joint
 * @param {number} y a point on the trunk's axis
 * @param {number} bearing from there to the outline
 * @param {number} heading
 */
function sprout(bones, joint, y, bearing, heading) {
  const reach = trunk.radius + gap + girth(joint);
  extend(bones, joint, reach * Math.cos(bearing), y + reach * Math.sin(bearing), heading);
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
  if (part.mobility || (children.length === 0 && part.max_hp <= 20 && !/tail|blade/i.test(part.id))) return 14;
  return children.some((child) => child.children.length > 0 && child.part.max_hp >= part.max_hp) ? 10 : 58;
}

/**
 * Draws a part whose first end is at x, y, and then all that hangs from it.
 * @param {Bone[]} bones
 * @param {Joint} joint
 * @param {number} x
 * @param {number} y
 * @param {number} heading
 */
function extend(bones, joint, x, y, heading) {
  const [radius, length] = [girth(joint), lengthOf(joint)];
  const [x2, y2] = [x + length * Math.cos(heading), y + length * Math.sin(heading)];
  bones.push({ id: joint.part.id, x1: x, y1: y, x2, y2, radius, inside: false });

  const isFeature = (/** @type {Joint} */ { part, children }) => part.inside || (isHead(joint) && children.length === 0);
  pack(bones, joint.children.filter(isFeature), { x: (x + x2) / 2, y: (y + y2) / 2, width: radius * 1.35, height: radius * 1.7 });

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
    bones.push({ id: part.id, x1: x, y1: y, x2: x, y2: y, radius: pitch * 0.4, inside: Boolean(part.inside) });
  }));
}
