// What the suites share. `go test ./web` starts a server for each, and runs it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';

import axe from 'axe-core';
import { chromium, firefox } from 'playwright-core';

import { writeDocument } from './document.js';

export const base = process.env.WORKBENCH_URL;

/** No test waits for time to pass. This only ends one that is stuck, even on a loaded machine. */
const patience = Number(process.env.WORKBENCH_PATIENCE ?? 120_000);

const executablePath = process.env.WORKBENCH_BROWSER;
// package.json holds Playwright at 1.64, since later ones send a command that Firefox ESR lacks.
const isFirefox = executablePath.includes('firefox');

let browser;
before(async () => {
  browser = isFirefox ? await firefox.launch({ executablePath, channel: 'moz-firefox', timeout: patience })
    : await chromium.launch({ executablePath, args: ['--disable-gpu'], timeout: patience });
});
after(() => browser.close());

/** Calls the API as a game would. */
export async function api(path, body) {
  const response = await fetch(base + path, body && { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) });
  const reply = await response.json();
  assert.ok(response.ok, JSON.stringify(reply));
  return reply;
}

/**
 * A test in a fresh browser profile. It fails on any console error, except Chromium's
 * own line for each status in `refusals` and each call that was cut off, and on any request that leaves the server.
 */
export function scene(name, { refusals = [], ...options }, play) {
  test(name, async () => {
    const permissions = isFirefox ? [] : ['clipboard-read', 'clipboard-write'];
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, permissions, ...options });
    context.setDefaultTimeout(patience);
    const faults = [];
    context.on('console', (message) => {
      const expected = message.text().includes('net::ERR_CONNECTION_ABORTED') || refusals.some((status) => message.text().includes(`responded with a status of ${status}`));
      if (message.type() === 'error' && !expected) faults.push(message.text());
    });
    context.on('weberror', (error) => faults.push(error.error().stack));
    context.on('request', (request) => request.url().startsWith(base) || faults.push(`asked for ${request.url()}`));
    try {
      await play(new Bench(await context.newPage()));
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

/** The same scene for each way in which a server can ail. */
export function ailingScene(name, options, play) {
  for (const ailment of ['stopped', 'hung', 'slow']) scene(`${name}, with the server ${ailment}`, options, (bench) => play(bench, ailment));
}

/** The page, by the names that a user sees. Each action waits until the page has caught up. */
class Bench {
  constructor(page) {
    this.page = page;
  }

  async open(view, settings = {}) {
    await this.visit(`${base}#${view}?${new URLSearchParams(settings)}`);
  }

  /** From here on, the page's time passes only by `wait`. */
  async openFrozen(view, settings) {
    await this.page.clock.install({ time: 0 });
    await this.open(view, settings);
    await this.page.clock.pauseAt(3_600_000);
  }

  async wait(milliseconds) {
    await this.page.clock.fastForward(milliseconds);
    await this.settled();
  }

  /** As when the user comes back from another window. */
  async comeBack() {
    await this.page.evaluate(() => window.dispatchEvent(new Event('focus')));
    await this.settled();
  }

  async visit(url) {
    await this.page.goto('about:blank');
    await this.page.goto(url);
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Goes to a view by its tab, or else by the browser's Back, and waits for it. */
  async turnTo(title, { back = false } = {}) {
    await (back ? this.page.evaluate(() => history.back()) : this.page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: title }).click());
    await this.page.locator('nav [aria-current=page]', { hasText: title }).waitFor();
    await this.settled();
  }

  /** Cuts off the calls whose path matches, until the function that it gives is called. */
  async outage(pattern = /\/v1\//) {
    await this.page.route(pattern, (route) => route.abort('connectionaborted'));
    return () => this.page.unroute(pattern);
  }

  /**
   * Makes the server stopped, hung or slow, until the function that it gives is called. Then the calls that were held go through.
   * A slow one answers each call once the page says that it is waiting.
   */
  async serverIs(ailment, pattern = /\/v1\//) {
    if (ailment === 'stopped') return this.outage(pattern);
    let release;
    const recovery = new Promise((resolve) => { release = resolve; });
    await this.page.route(pattern, async (route) => {
      await Promise.race([recovery, ...(ailment === 'slow' ? [this.waitingMark().waitFor().catch(() => {})] : [])]);
      await route.fallback();
    });
    return release;
  }

  waitingMark() {
    return this.page.getByText('Waiting for rulesd');
  }

  /** Waits until the page has owned up to an ailing server. */
  noticed() {
    return this.waitingMark().or(this.page.getByRole('alert')).first().waitFor();
  }

  /** Chooses the action of the dialog that is open, or about to be. */
  async confirm(action) {
    await this.page.getByRole('dialog').getByRole('button', { name: action }).click();
    await this.page.locator('dialog').waitFor({ state: 'detached' });
    await this.settled();
  }

  async bringBack() {
    await this.button('Earlier work').click();
    await this.confirm('Bring back');
  }

  /** The name of the control that has the focus. */
  focused() {
    return this.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.tagName);
  }

  ending() {
    return this.page.getByRole('status', { name: 'Ending' }).innerText();
  }

  /** The titles of the cards that are marked out of date. */
  stale() {
    return this.page.locator('section', { hasText: 'Out of date' }).evaluateAll((cards) => cards.map(({ ariaLabel }) => ariaLabel));
  }

  settled() {
    return this.page.locator('main[aria-busy=false]').waitFor({ state: 'attached' });
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  field(name) {
    return this.page.getByLabel(name, { exact: true });
  }

  card(name) {
    return this.page.getByRole('region', { name, exact: true });
  }

  async click(name) {
    await this.button(name).click();
    await this.settled();
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.settled();
  }

  /** A line is typed key by key, since Firefox takes nothing else for a change. */
  async type(name, value) {
    if (name === 'Rule document') return writeDocument(this.page, value);
    await this.field(name).selectText();
    return this.page.keyboard.type(value);
  }

  async enter(name, value) {
    await this.type(name, value);
    await this.press('Tab');
  }

  async choose(name, option) {
    await this.field(name).selectOption(option);
    await this.settled();
  }

  async check(name) {
    await this.field(name).click();
    await this.settled();
  }

  /** The value beside a term, in one card. */
  fact(card, term) {
    return this.card(card).locator(`dt:text-is("${term}") + dd`).innerText();
  }

  /** A table's rows, each as its cells' text. */
  rows(name) {
    return this.page.getByRole('group', { name, exact: true }).locator('tbody tr')
      .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));
  }

  alert() {
    return this.page.getByRole('alert').innerText();
  }

  async copied(button) {
    await this.page.evaluate(() => navigator.clipboard.writeText(''));
    await this.button(button).click();
    return this.page.evaluate(async (limit) => {
      for (const start = performance.now(); performance.now() - start < limit;) {
        const text = await navigator.clipboard.readText();
        if (text) return text;
      }
      throw new Error('nothing was copied');
    }, patience);
  }

  /** Runs the copied command in a shell, and gives its reply. */
  async curl(env = {}, button = 'Copy as curl') {
    const command = await this.copied(button);
    return JSON.parse(execFileSync('sh', ['-c', command], { env: { PATH: process.env.PATH, ...env }, stdio: ['ignore', 'pipe', 'pipe'] }));
  }

  async requireSame(measure, change) {
    const before = await measure(this);
    await change();
    assert.deepEqual(await measure(this), before);
  }

  /** Opens the copied link afresh, and requires the same text and the same settings. */
  async requireLinkRestores() {
    const picture = () => this.page.locator('main').evaluate((main) => ({
      text: main.innerText, values: [...main.querySelectorAll('input, select, textarea')].map(({ value, checked }) => [value, checked]),
    }));
    await this.requireSame(picture, async () => this.visit(await this.copied('Copy link')));
  }

  /** Requires no serious finding from axe, and nothing wider than the screen. */
  async requireAccessible() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() => window.axe.run({ resultTypes: ['violations'], preload: false }));
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    assert.deepEqual(serious.flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`)), []);
    assert.equal(await this.page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth), 0, 'the page scrolls sideways');
    assert.deepEqual(await this.page.locator('header :is(a, button)').evaluateAll((controls) => {
      const boxes = controls.map((control) => control.getBoundingClientRect());
      const meet = (a, b) => a !== b && a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
      return controls.filter((_, index) => boxes.some((box) => meet(box, boxes[index]))).map(({ textContent }) => textContent);
    }), [], 'controls of the header cover each other');
  }

  /** Requires that in light on a desk, and in dark on a phone. */
  async requireAccessibleEverywhere() {
    const desk = this.page.viewportSize();
    await this.requireAccessible();
    await this.page.emulateMedia({ colorScheme: 'dark' });
    await this.page.setViewportSize({ width: 360, height: 740 });
    await this.requireAccessible();
    await this.page.emulateMedia({ colorScheme: 'light' });
    await this.page.setViewportSize(desk);
  }
}

export async function requireEmptyLedger() {
  assert.deepEqual((await api('v1/resolutions')).resolutions, []);
}
