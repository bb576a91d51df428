// Draws a journey. It runs on every frame, and touches only what has changed.
/** @import { StoryEnding } from "rulesd-client/contract" */
/** @import { Journey } from "./journey.js" */
/** @import { Move } from "./scenes.js" */
import { movesIn, words } from "./scenes.js";

/**
 * The parts of a rule document that are shown.
 * @typedef {object} Rules
 * @property {string} description
 * @property {{boss: {name: string}, endings?: {name: string, consequence: string}[], outcomes: Record<string, {consequence: string}>}} pacifist
 */

/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: "←", ArrowRight: "→" };

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Leaves unchanged text alone, or a screen reader would say it again.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * @param {Journey} journey
 * @param {Record<string, Rules>} rules
 */
export function draw({ game, fight, scene, finale, world, inventory, note }, rules) {
  /** @param {StoryEnding} ending */
  function consequence({ rules: version, ending, result }) {
    const { endings, outcomes } = rules[version.split("@")[0]].pacifist;
    return (endings?.find(({ name }) => name === ending) ?? outcomes[result]).consequence;
  }
  const [cue, state] = [fight?.cue ?? null, fight?.state];
  const isFighting = Boolean(state && !state.persisted);

  write("title", fight ? rules[scene].pacifist.boss.name : words(finale.ending));
  write("tale", fight ? rules[scene].description : finale.caption);
  write("caption", fight ? (cue?.caption ?? "") : "The end.");
  // Any strike at the thief may be his last, so this shows from the start of each fight.
  write("warning", isFighting && cue ? `If you kill: ${cue.stakes.defeated.consequence}` : "");
  write("note", note || (world.attack && `${words(world.attack)}!`));
  write("past", game.endings.map(consequence).join(" ") || "The road is ahead of you.");
  write("inventory", ["Lantern", ...inventory.map(words)].join(", "));

  const { lane, attack, body } = world;
  const [offer, result] = [Boolean(cue?.marker), state?.result ?? ""];
  Object.assign(document.body.dataset, { scene, lane, attack, offer, result, body: body.status ?? "", finale: finale.ending });
  element("calm").setAttribute("value", String(fight?.progress ?? 0));
  element("health").setAttribute("value", String(state ? state.boss_health / state.start_health : 0));
  element("pain").setAttribute("value", String(world.body.pain ?? 0));

  drawMoves(isFighting ? movesIn(scene, cue) : [], Boolean(cue?.marker));
  element("walk-on").hidden = !state?.persisted;
}

/**
 * Keeps each button for as long as its move lasts, so that it keeps the focus.
 * @param {Move[]} moves
 * @param {boolean} isOffered
 */
function drawMoves(moves, isOffered) {
  const buttons = [...element("moves").querySelectorAll("button")];
  for (const button of buttons) {
    if (moves.some(({ label }) => label === button.value)) continue;
    if (button === document.activeElement) element("title").focus({ preventScroll: true });
    button.remove();
  }
  for (const { label, key, event } of moves) {
    const button = buttons.find(({ value }) => value === label) ?? addButton(label, key);
    if (event?.type === "spare") button.setAttribute("aria-disabled", String(!isOffered));
  }
}

/**
 * @param {string} label
 * @param {string} key
 */
function addButton(label, key) {
  const button = Object.assign(document.createElement("button"), { value: label, textContent: label });
  if (key) {
    button.setAttribute("aria-keyshortcuts", key);
    button.append(Object.assign(document.createElement("kbd"), { textContent: ARROWS[key] ?? key, ariaHidden: "true" }));
  }
  return element("moves").appendChild(button);
}
