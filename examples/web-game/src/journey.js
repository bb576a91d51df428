/** @import { Client, Encounter } from "rulesd-client" */
/** @import { TargetInput } from "rulesd-client/contract" */
/** @import { Move } from "./scenes.js" */
import { SavedGame } from "rulesd-client";
import { CAMPAIGN, words } from "./scenes.js";

/** One game, from the bridge to the beacon. It knows nothing of the page. */
export class Journey {
  /** @type {string[]} */
  inventory = [];
  /** What the game must remember for itself. `body` is the last strike's target. */
  world = { lane: "left", attack: "", body: /** @type {TargetInput} */ ({ body: "human" }) };
  scene = "";
  /** @type {Encounter | null} It is null once the game is over. */
  fight = null;
  /** The game's ending and its epilogue, which are empty until then. */
  finale = { ending: "", caption: "" };
  /** The last thing that happened. */
  note = "";

  /** @param {Client} client */
  constructor(client) {
    this.game = new SavedGame(client);
  }

  /**
   * Makes a new journey from a save, so that a damaged one cannot harm the game in play.
   * @param {Client} client
   * @param {string} text
   */
  static async load(client, text) {
    const { game, inventory, world } = JSON.parse(text);
    const isWhole = Array.isArray(inventory) && [...inventory, world.lane, world.attack].every((name) => typeof name === "string");
    if (!isWhole) throw new TypeError("the save's inventory or world is damaged");
    const journey = new Journey(client);
    journey.game.load(game);
    journey.inventory = inventory;
    journey.world = world;
    // Only the referee can tell whether a body or a fight's snapshot is sound.
    await client.recover({ target: world.body, elapsed_hours: 0 });
    await journey.walkOn();
    return journey;
  }

  /** The story and the inventory go into one string, so that neither is ever stored without the other. */
  save() {
    return JSON.stringify({ game: this.game.save(), inventory: this.inventory, world: this.world });
  }

  /** Begins the fight that the campaign has open, or resumes it if the save had begun it. With none, the game is over. */
  async walkOn() {
    const { open: [next], ending, caption } = await this.game.progress(CAMPAIGN);
    this.finale = { ending, caption };
    this.scene = next?.rules ?? "";
    const fight = (this.fight = next ? this.game.encounter(next.encounter, { rules: next.rules }) : null);
    if (!fight) return;

    fight.on("grant_rewards", ({ rewards }) => this.inventory.push(...rewards));
    fight.on("milestone", ({ caption }) => (this.note = caption));
    fight.on("boss_attack", ({ name }) => {
      this.world.attack = name;
      if (name === `charge_${this.world.lane}`) fight.send({ type: "action", name: "trampled" });
    });
    fight.on("boss_attack_end", ({ name }) => {
      if (name === this.world.attack) this.world.attack = "";
    });
    fight.on("stop_attacks", () => (this.world.attack = this.note = ""));
    fight.on("call_failed", ({ message }) => (this.note = message));
    // The first call may be slow, so it is made before the fight's clock runs.
    if (!(await fight.flush())) throw new Error(this.note);
  }

  /** @param {Move} move */
  async play({ event, attacker, lane }) {
    const { fight, world } = this;
    if (!fight || fight.state?.result) return;
    this.note = "";
    if (lane) world.lane = lane;
    if (event) fight.send(event);
    if (attacker) {
      const blow = await this.game.strike({ attacker, target: world.body, encounter_events: true });
      world.body = blow.target;
      for (const event of blow.encounter_events ?? []) fight.send(event);
      this.note = blow.outcome === "hit" ? `${words(blow.part.replace(/_\d$/, ""))} takes ${Math.round(blow.damage)} damage.` : `${words(blow.outcome)}.`;
    }
  }
}
