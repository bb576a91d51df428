// Opens the referee, and joins the journey to the page: input, the save slot and the frame loop.
/** @import { Rules } from "./view.js" */
import { openLocal } from "rulesd-client/local";
import { Journey } from "./journey.js";
import { CAMPAIGN, movesIn, scenes } from "./scenes.js";
import { draw, element, write } from "./view.js";

// Games on one host may share an origin, and so a localStorage, which is why the key is this game's name.
const SLOT = "the-lantern-road";

/** @param {string} id */
async function fetchRules(id) {
  const response = await fetch(`rules/${id}.yaml`);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response.text();
}

/** What the message says when it has no news. */
function slotNotice() {
  try {
    return localStorage.getItem(SLOT) === null ? "" : "There is a saved game to load.";
  } catch {
    return ""; // the browser blocks storage
  }
}

async function start() {
  const client = await openLocal({ rules: await Promise.all([CAMPAIGN, ...Object.keys(scenes)].map(fetchRules)) });
  /** @type {Record<string, Rules>} */
  const rules = {};
  for (const id of Object.keys(scenes)) rules[id] = await client.call(`/v1/rules/${id}/current`);

  let journey = new Journey(client);
  await journey.walkOn();

  onClick("save", "The game could not be saved.", () => {
    localStorage.setItem(SLOT, journey.save());
    // A fight on a clock moves on with no move of the player's.
    setTimeout(() => element("message").textContent === "Saved." && write("message", slotNotice()), 3000);
    return "Saved.";
  });
  onClick("load", "The save cannot be read. Nothing changed.", async () => {
    const slot = localStorage.getItem(SLOT);
    if (slot === null) return "There is no saved game.";
    const loaded = await Journey.load(client, slot);
    draw(loaded, rules); // throws if the save has an ending that these rules lack
    journey = loaded;
    return "Loaded.";
  });
  onClick("new-game", "A new game could not begin.", async () => {
    journey = new Journey(client);
    await journey.walkOn();
    return slotNotice() ? "A new game. Your save is kept." : "A new game.";
  });
  onClick("walk-on", "The next fight could not begin.", async () => {
    await journey.walkOn();
    element("title").focus();
    return slotNotice();
  });

  element("moves").addEventListener("click", ({ target }) => {
    const pressed = /** @type {Element} */ (target).closest("button");
    const move = movesIn(journey.scene, journey.fight?.cue ?? null).find(({ label }) => label === pressed?.value);
    if (!move) return;
    write("message", slotNotice()); // "Saved." is no longer true of this game
    journey.play(move);
  });
  addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const buttons = [...document.querySelectorAll("button")].filter(({ hidden }) => !hidden);
    buttons.find((button) => button.getAttribute("aria-keyshortcuts")?.toLowerCase() === event.key.toLowerCase())?.click();
  });

  let last = performance.now();
  /** @param {number} now */
  function frame(now) {
    // Input has been sent by now, with the time of the frame that the player saw. The cap keeps
    // a hidden tab, or a slow call, off the fight's clock.
    journey.fight?.tick(Math.min(Math.max(now - last, 0) / 1000, 0.1));
    last = now;
    draw(journey, rules);
    requestAnimationFrame(frame);
  }
  frame(last);
  element("game").hidden = element("slot").hidden = false;
  write("message", slotNotice());
}

/**
 * @param {string} id
 * @param {string} failure What to say if it throws.
 * @param {() => string | Promise<string>} act Gives what to say if it works.
 */
function onClick(id, failure, act) {
  element(id).addEventListener("click", async () => {
    try {
      write("message", await act());
    } catch (error) {
      console.warn(error);
      write("message", failure);
    }
  });
}

start().catch((error) => write("message", `The game could not start: ${error.message}`));
