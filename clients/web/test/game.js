// Plays examples/web-game as a player would. The page's time passes only when the test says so.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

const FOLDER = `${process.env.SUITE_SITE}/game/`;
const SLOT = "the-lantern-road";
const SAVE_EXISTS = "There is a saved game to load.";
const browser = await chromium.launch({ executablePath: process.env.SUITE_CHROMIUM, timeout: 0 });
after(() => browser.close());

class Player {
  constructor(page, hasTouch) {
    this.page = page;
    this.hasTouch = hasTouch;
  }

  async open() {
    await this.page.goto(FOLDER);
    // Polled from here, since the page's timers stand still.
    while ((await this.read("message")).startsWith("Loading")) await new Promise((wake) => setTimeout(wake, 50));
    assert.equal(await this.read("message"), (await this.slot()) === null ? "" : SAVE_EXISTS);
  }

  read(id) {
    return this.page.textContent(`#${id}`);
  }

  async sees(id, pattern) {
    assert.match(await this.read(id), pattern);
  }

  wait(ms) {
    return this.page.clock.runFor(ms);
  }

  async key(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.wait(50);
    }
  }

  async press(...names) {
    for (const name of names) {
      const button = this.page.getByRole("button", { name, exact: true });
      assert.equal(await button.count(), 1, `there is no button "${name}"`);
      await (this.hasTouch ? button.tap({ force: true }) : button.click({ force: true }));
      await this.wait(50);
    }
  }

  /** Strikes roll dice, so the number of tries varies. */
  async until(id, pattern, act) {
    for (let tries = 0; tries < 200 && !pattern.test(await this.read(id)); tries++) await act();
    await this.sees(id, pattern);
  }

  dodgeUntil(id, pattern) {
    return this.until(id, pattern, async () => {
      const warning = await this.read("note");
      if (warning.startsWith("Danger")) await this.key(warning.includes("left") ? "ArrowRight" : "ArrowLeft");
      await this.wait(200);
    });
  }

  moves() {
    return this.page.locator("#moves button").evaluateAll((buttons) => buttons.map(({ value }) => value));
  }

  /** Where each move's button is on the page, by its label. */
  places() {
    return this.page.locator("#moves button").evaluateAll((buttons) =>
      Object.fromEntries(buttons.map((button) => [button.value, [button.offsetLeft, button.offsetTop, button.offsetWidth]])),
    );
  }

  /** Gives a function that requires every button that has been seen to be where it first was. */
  async watchButtons() {
    const first = await this.places();
    return async () => {
      for (const [label, place] of Object.entries(await this.places())) {
        assert.deepEqual(place, (first[label] ??= place), `${label} moved at "${await this.read("caption")}", "${await this.read("note")}"`);
      }
    };
  }

  /** The file that the foe is drawn from. */
  foe() {
    return this.page.locator("#foe").evaluate((foe) => getComputedStyle(foe).backgroundImage.match(/[\w-]+\.svg/)[0]);
  }

  meter(id) {
    return this.page.locator(`#${id}`).evaluate(({ value }) => value);
  }

  slot() {
    return this.page.evaluate((name) => localStorage.getItem(name), SLOT);
  }

  async saveAndComeBack() {
    await this.press("Save");
    await this.open();
    await this.sees("caption", /paws the planks/);
    await this.press("Load");
    await this.sees("message", /^Loaded/);
  }

  async findsItAccessible() {
    await this.page.evaluate(axe.source);
    // axe waits on timers of its own.
    let isDone = false;
    const audit = this.page.evaluate(() => window.axe.run({ preload: false })).finally(() => (isDone = true));
    while (!isDone) await this.wait(1);
    assert.deepEqual((await audit).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
    assert.ok(await this.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page is wider than the screen");
  }
}

function play(name, device, script) {
  test(name, async (t) => {
    const page = await browser.newPage(device);
    t.after(() => page.close());
    page.setDefaultTimeout(0);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("response", (response) => response.status() >= 400 && faults.push(`${response.url()} is missing`));
    await page.route(
      (url) => !url.href.startsWith(FOLDER),
      (route) => {
        faults.push(`${route.request().url()} is outside the folder`);
        return route.abort();
      },
    );
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    const player = new Player(page, device.hasTouch);
    await player.open();
    await script(player);
    assert.deepEqual(faults, []);
  });
}

const DESKTOP = { viewport: { width: 1280, height: 800 }, colorScheme: "light" };
const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark", hasTouch: true, isMobile: true };

play("sparing everyone by keyboard, across reloads, pays each reward once and opens the best ending", DESKTOP, async (player) => {
  await player.findsItAccessible();
  await player.sees("warning", /^If you kill: .*her bell never rings/);
  await player.key("r");
  await player.dodgeUntil("note", /Danger on the right/);
  const calm = await player.meter("calm");
  await player.saveAndComeBack();
  await player.sees("note", /Danger on the right/);
  const gained = (await player.meter("calm")) - calm;
  assert.ok(calm > 0.3 && gained >= 0 && gained < 0.05, `the meter was at ${calm}, and gained ${gained}`);

  // The second time, the load has taken back the bell that the first time paid.
  for (let time = 0; time < 2; time++) {
    await player.press("Load");
    await player.sees("inventory", /^Lantern$/);
    await player.dodgeUntil("caption", /Spare her now/);
    await player.key("s", "s");
    await player.sees("inventory", /^Lantern, Brass bell$/);
  }
  await player.saveAndComeBack();
  await player.sees("title", /Tallow Jack/);
  await player.sees("inventory", /^Lantern, Brass bell$/);

  await player.until("note", /damage/, () => player.key("p"));
  const pain = await player.meter("pain");
  await player.saveAndComeBack();
  assert.ok(pain > 0);
  assert.equal(await player.meter("pain"), pain);
  await player.until("caption", /down and breathing/, () => player.key("p"));
  await player.findsItAccessible();
  await player.key("s", "w", "t");
  await player.sees("note", /showed an army the way/);
  await player.key("t", "t", "t");
  await player.press("Ring the bell", "Walk on");
  await player.findsItAccessible();

  for (const act of [() => {}, () => player.saveAndComeBack()]) {
    await act();
    await player.sees("title", /The long light/);
    await player.sees("tale", /three keepers/);
    await player.sees("inventory", /^Lantern, Brass bell, Cask of oil, Tower key$/);
  }
});

play("two kills by touch shut the keeper's route, and a new game forgets them", PHONE, async (player) => {
  await player.until("caption", /spring snaps/, () => player.press("Strike"));
  await player.findsItAccessible();
  await player.sees("warning", /^$/);
  await player.press("Walk on");
  assert.equal(await player.meter("pain"), 0);
  await player.sees("warning", /^If you kill: .*oil is lost/);
  const [warning, moves] = await Promise.all(["#warning", "#moves"].map((id) => player.page.locator(id).boundingBox()));
  assert.ok(warning.y < moves.y && moves.y + moves.height <= PHONE.viewport.height, "the warning is not in sight above the buttons");
  await player.until("caption", /across the cask/, () => player.press("Edge"));
  await player.press("Walk on", "Talk", "Talk", "Talk", "Talk", "Spare");
  await player.sees("caption", /Two dead/);
  assert.deepEqual(await player.moves(), ["Talk", "Strike", "Spare", "Turn back"]);
  await player.findsItAccessible();
  await player.press("Turn back", "Walk on");
  await player.sees("title", /The dark pass/);
  await player.sees("past", /in pieces.*dies on the road.*stays shut/);
  await player.sees("inventory", /^Lantern, Bent horn, Notched knife$/);

  await player.press("New game");
  await player.sees("title", /Bellwether/);
  await player.sees("inventory", /^Lantern$/);
});

play("a player who heeds the warning spares the keeper, and one who does not takes her place", DESKTOP, async (player) => {
  await player.until("caption", /spring snaps/, () => player.key("x"));
  await player.key("w");
  await player.until("caption", /down and breathing/, () => player.key("p"));
  await player.key("s", "w", "x", "x", "x", "x", "x", "x", "x");
  assert.equal(await player.meter("health"), 10 / 80);
  await player.sees("warning", /keep the beacon alone/);
  await player.press("Save");
  await player.key("x", "w");
  await player.sees("title", /The new keeper/);

  await player.press("Load");
  await player.wait(1000);
  await player.key("t", "t", "t", "t", "s", "w");
  await player.sees("title", /A steady flame/);
  await player.sees("tale", /Jack's cask/);
});

play("the page says that a save exists, and says Saved only until the next move", DESKTOP, async (player) => {
  await player.press("New game");
  await player.sees("message", /^A new game\.$/);
  await player.key("r");
  await player.sees("message", /^$/);
  for (const [button, news] of [["Save", /^Saved\.$/], ["Load", /^Loaded\.$/], ["New game", /save is kept/]]) {
    await player.press(button);
    await player.sees("message", news);
    await player.key("ArrowRight");
    assert.equal(await player.read("message"), SAVE_EXISTS);
  }
  await player.press("Save");
  await player.wait(3000);
  assert.equal(await player.read("message"), SAVE_EXISTS, "the fight has gone on by itself");
  await player.until("caption", /spring snaps/, () => player.key("x"));
  await player.press("Save", "Walk on");
  assert.equal(await player.read("message"), SAVE_EXISTS);
});

play("the thief is drawn lying while he is down, also after a load", DESKTOP, async (player) => {
  await player.until("caption", /spring snaps/, () => player.key("x"));
  await player.key("w");
  assert.equal(await player.foe(), "thief.svg");
  await player.until("caption", /down and breathing/, () => player.key("p"));
  assert.equal(await player.foe(), "thief-down.svg");
  await player.saveAndComeBack();
  assert.equal(await player.foe(), "thief-down.svg");
  await player.key("s");
  assert.equal(await player.foe(), "thief.svg", "he limps after you");
  await player.key("w");
  assert.equal(await player.foe(), "keeper.svg");
});

for (const device of [{ ...PHONE, viewport: { width: 320, height: 640 } }, PHONE, { ...DESKTOP, viewport: { width: 640, height: 800 } }, DESKTOP]) {
  play(`no button moves during a fight, at ${device.viewport.width} pixels`, device, async (player) => {
    let haveStayed = await player.watchButtons();
    await player.press("Save", "New game");
    await haveStayed();
    await player.press("Raise lantern");
    await haveStayed();
    await player.dodgeUntil("caption", /Spare her now/);
    await haveStayed();
    await player.press("Spare", "Walk on");

    haveStayed = await player.watchButtons();
    await player.until("caption", /down and breathing/, () => player.press("Pommel").then(haveStayed));
    await player.press("Spare", "Walk on");

    haveStayed = await player.watchButtons();
    await player.until("moves", /Ring the bell/, () => player.press("Talk").then(haveStayed));
  });
}

play("the campaign's document alone decides the order and the ending", DESKTOP, async (player) => {
  const body = "{name: road, campaign: {fights: [{name: keeper}, {name: ram}], endings: [{name: home_early, caption: It was a short walk.}]}}";
  await player.page.route("**/road.yaml", (route) => route.fulfill({ body }));
  await player.open();
  await player.press("Turn back", "Walk on");
  await player.until("caption", /spring snaps/, () => player.key("x"));
  await player.key("w");
  assert.deepEqual([await player.read("title"), await player.read("tale")], ["Home early", "It was a short walk."]);
});

play("standing in a charge, or letting the offer pass, starts the wait again", DESKTOP, async (player) => {
  await player.key("r");
  await player.wait(2200);
  await player.sees("caption", /wound tight again/);
  await player.dodgeUntil("caption", /Spare her now/);
  await player.wait(3100);
  await player.key("s");
  await player.sees("caption", /wound tight again/);
  await player.sees("inventory", /^Lantern$/);
});

play("a damaged slot gives a message, and changes neither itself nor the game in play", DESKTOP, async (player) => {
  await player.press("Load");
  await player.sees("message", /no saved game/);
  await player.until("caption", /spring snaps/, () => player.key("x"));
  await player.press("Walk on", "Save", "New game", "Strike");
  const [good, health] = [await player.slot(), await player.meter("health")];
  const store = (text) => player.page.evaluate((both) => localStorage.setItem(...both), [SLOT, text]);
  const edited = (edit) => {
    const slot = JSON.parse(good);
    edit(slot);
    return JSON.stringify(slot);
  };

  for (const damaged of [
    good.slice(0, 100),
    "null",
    edited((slot) => delete slot.game.story),
    edited((slot) => (slot.inventory = [7])),
    edited((slot) => (slot.inventory = "bell")),
    edited((slot) => (slot.world.body = { body: "teapot" })),
    edited((slot) => (slot.game.open[0].save.state.status = "dancing")),
    edited((slot) => (slot.game.endings[0].result = "lost")),
  ]) {
    await store(damaged);
    await player.press("Load");
    await player.sees("message", /cannot be read/);
    await player.sees("title", /Bellwether/);
    assert.deepEqual([await player.slot(), await player.meter("health")], [damaged, health]);
  }
  await player.press("Strike");
  assert.ok((await player.meter("health")) < health, "the game in play has stopped");
  await store(good);
  await player.press("Load");
  await player.sees("title", /Tallow Jack/);
});
