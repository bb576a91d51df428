// The player's buttons in each fight. What a move achieves is for rules/ to say.
/** @import { Attacker, Cue, Event } from "rulesd-client/contract" */

/**
 * @typedef {object} Move
 * @property {string} label
 * @property {string} key
 * @property {Event} [event] Goes to the encounter.
 * @property {Attacker} [attacker] Makes a strike, whose events go to the encounter.
 * @property {string} [lane] Where the player steps to.
 */

/** The file in rules/ that orders the fights and chooses the ending. */
export const CAMPAIGN = "road";

const hero = { melee: 20, weapon: "longsword" };
/** @type {Move} */
const strike = { label: "Strike", key: "X", event: { type: "damage", amount: 10 } };
/** @type {Move} */
const spare = { label: "Spare", key: "S", event: { type: "spare" } };

/** @type {Record<string, Move[]>} Each name is that of a file in rules/. */
export const scenes = {
  ram: [
    { label: "Step left", key: "ArrowLeft", lane: "left" },
    { label: "Step right", key: "ArrowRight", lane: "right" },
    { label: "Raise lantern", key: "R", event: { type: "action", name: "raise_lantern" } },
    strike,
    spare,
  ],
  thief: [
    { label: "Pommel", key: "P", attacker: { ...hero, mercy: true } },
    { label: "Edge", key: "E", attacker: { ...hero, mercy: false } },
    spare,
  ],
  keeper: [{ label: "Talk", key: "T", event: { type: "action", name: "talk" } }, strike, spare],
};

/** @param {string} name Such as `brass_bell`. */
export const words = (name) => name.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());

/**
 * Gives a scene's moves, and one more for each ending that the rules have open.
 * @param {string} scene
 * @param {Cue | null} cue
 * @returns {Move[]}
 */
export function movesIn(scene, cue) {
  /** @type {Move[]} */
  const endings = (cue?.endings ?? []).map(({ by }) => ({ label: words(by), key: "", event: { type: "action", name: by } }));
  return [...scenes[scene], ...endings];
}
