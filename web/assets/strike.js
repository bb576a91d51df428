import { figures, partRows, partStates } from './anatomy.js';
import { send } from './api.js';
import { loadRules } from './catalog.js';
import { fill, h, setText } from './dom.js';
import { Fight, attackOn, fightDefaults, maxSteps, stepsOf } from './fight.js';
import { Form, group, optionsOf } from './form.js';
import { percent, words } from './format.js';
import { Link } from './link.js';
import { task } from './task.js';
import { summary, trace } from './trace.js';
import { badge, bar, button, card, facts, note, scroller, setAvailable, setupCard, showProblem, table } from './widgets.js';

/** @import { Turn } from './fight.js' */
/** @import { MercyRules, Odds, Target } from './wire.js' */

/** @type {Record<string, string>} */
const tones = { standing: '', downed: 'good', dead: 'bad' };

/**
 * @param {URLSearchParams} settings
 * @returns {import('./main.js').View}
 */
export function openStrike(settings) {
  const link = new Link('strike', fightDefaults, settings);
  const fight = new Fight();
  /** @type {Awaited<ReturnType<typeof loadRules<'mercy'>>> | undefined} */
  let rules;
  /** @type {Turn[]} */
  let turns = [];
  let chosen = 0;
  let toTheEnd = false;
  /** @type {import('./api.js').Call} */
  let oddsCall = { path: 'v1/rules' };

  const [problems, setup, status, drawing, vitals, chances, explained] = Array.from({ length: 7 }, () => h('div'));
  const [partList, log, news] = [h('tbody'), h('ol', { class: 'log' }), h('p', { class: 'news', role: 'status' })];
  drawing.className = 'figures';

  const refresh = task(problems, async () => {
    if (rules?.ref !== link.state.rules) await changeRules();
    if (rules?.ref !== link.state.rules) return;
    turns = await fight.play({ ...link.state });
    while (toTheEnd && turns.at(-1)?.target.status === 'standing' && turns.length <= maxSteps) {
      link.set({ steps: [...stepsOf(link.state), 's'].join('-') });
      turns = await fight.play({ ...link.state });
    }
    toTheEnd = false;
    const last = turns[turns.length - 1];
    oddsCall = { path: 'v1/mercy/odds', body: attackOn(link.state, last.target) };
    try {
      show(rules.section, last, await send(oddsCall));
    } catch (error) {
      // The server may find the odds too costly to count. Those on the dead cost nothing, and still list the hit points.
      show(rules.section, last, await send({ ...oddsCall, body: attackOn(link.state, { ...last.target, status: 'dead' }) }));
      showProblem(chances, error);
    }
  });

  const form = new Form(link, (name) => {
    if (name === 'body') link.set({ steps: '', aim: '' });
    if (name === 'body' || name === 'seed') showSetup();
    toTheEnd = false;
    refresh();
  });

  async function changeRules() {
    const [asked, first] = [link.state.rules, !rules];
    rules = await loadRules('mercy', asked, (ref) => form.set('rules', ref));
    if (asked !== link.state.rules) return;
    // What the new set lacks gives way. What a link asks for stands, so that the server can say what is wrong.
    const { bodies, weapons } = rules.section;
    const { body, attacker, weapon } = link.state;
    const yields = (/** @type {string} */ name) => !first || !settings.has(name);
    if (yields('body') && !Object.hasOwn(bodies, body)) link.set({ body: Object.keys(bodies)[0], aim: '' });
    if (yields('attacker') && !Object.hasOwn(bodies, attacker)) link.set({ attacker: Object.keys(bodies)[0] });
    if (yields('weapon') && !Object.hasOwn(weapons, weapon)) link.set({ weapon: '' });
    link.set({ rules: rules.ref });
    showSetup();
  }

  function showSetup() {
    if (rules) fill(setup, rules.picker, note(rules.description), setupFields(form, rules.section, link.state.body));
  }

  /**
   * @param {MercyRules} section
   * @param {Turn} last
   * @param {Odds} odds
   */
  function show(section, last, odds) {
    const { target, strike } = last;
    const struck = strike?.outcome === 'hit' ? [strike.part, ...strike.extra.map(({ part }) => part)] : [];
    const parts = partStates(section.bodies[target.body].parts, odds, struck);
    const standing = `${target.status}${target.cause && ` by ${words(target.cause)}`}`;
    fill(status, badge(words(target.body)), ' ', badge(standing, tones[target.status]));
    fill(drawing, figures(parts));
    fill(partList, partRows(parts));
    fill(vitals, vitalsOf(target));
    fill(chances, oddsOf(odds));
    setText(news, turns.length > 1 ? `Step ${turns.length - 1}: ${summary(last)}. The target is ${standing}.` : 'The target is unhurt.');
    [undo, clear].forEach((control) => setAvailable(control, turns.length > 1));
    choose(turns.length - 1);
  }

  /** @param {number} index of the turn to explain */
  function choose(index) {
    chosen = index;
    const entries = turns.map((turn, i) => h('li', {}, button(
      [h('b', {}, i), h('span', {}, summary(turn)), turn.target.status !== 'standing' && badge(turn.target.status, tones[turn.target.status])],
      () => choose(i), { 'aria-pressed': String(i === index), 'data-focus': `turn-${i}` })));
    fill(log, index > 0 ? entries.slice(1).reverse() : h('li', {}, note('Nothing has happened yet.')));
    fill(explained, trace(index > 0 ? turns[index] : undefined));
  }

  const setSteps = (/** @type {string[]} */ steps) => form.set('steps', steps.join('-'));
  const add = (/** @type {string} */ step) => setSteps([...stepsOf(link.state), step]);
  const hours = h('input', { type: 'number', value: 2, min: 0.001, max: 1e6, step: 'any', required: true, 'aria-label': 'Hours' });
  const undo = button('Undo', () => setSteps(stepsOf(link.state).slice(0, -1)));
  const clear = button('Start over', () => setSteps([]));
  const actions = h('div', { class: 'actions' },
    button('Strike', () => add('s'), { class: 'primary' }),
    button('Fight it out', () => { toTheEnd = true; refresh(); }),
    h('span', { class: 'joined' }, hours, button('Let hours pass', () => hours.reportValidity() && add(`${hours.valueAsNumber}h`))));

  refresh();
  return {
    link,
    call: () => (chosen > 0 ? turns[chosen].call : oddsCall),
    element: h('div', {}, problems, h('div', { class: 'strike' },
      setupCard('strike', setup),
      card('Target', { class: 'target', aside: [status, h('span', { class: 'spacer' }), h('span', { class: 'joined' }, undo, clear)] }, actions, news, drawing, vitals),
      card('Next blow', { class: 'odds' }, chances, table('Parts', ['Part', 'Hit points', 'Chance'], partList)),
      card('History', { class: 'history' }, scroller('Steps', log)),
      card('Trace', { class: 'explained' }, explained))),
  };
}

/**
 * @param {Form<typeof fightDefaults>} form
 * @param {MercyRules} rules
 * @param {string} body
 */
function setupFields(form, { bodies, weapons }, body) {
  const fraction = { max: 1, step: 0.05, placeholder: 0 };
  const parts = Object.hasOwn(bodies, body) ? bodies[body].parts : [];
  return [
    group('Attacker',
      form.number('Melee skill', 'melee', { max: 100 }),
      form.select('Weapon', 'weapon', optionsOf(Object.keys(weapons), 'unarmed')),
      form.select('Attacker body', 'attacker', optionsOf(Object.keys(bodies))),
      form.select('Called shot', 'aim', optionsOf(parts.map(({ id }) => id), 'none')),
      form.toggle('Mercy', 'mercy'), form.toggle('Drafted', 'drafted')),
    group('Target',
      form.select('Target body', 'body', optionsOf(Object.keys(bodies))),
      form.number('Dodge chance', 'dodge', fraction),
      form.number('Blunt armor', 'blunt', { ...fraction, max: 2 }),
      form.number('Sharp armor', 'sharp', { ...fraction, max: 2 }),
      form.number('Death on downed', 'death', fraction)),
    group('Dice',
      form.text('Seed', 'seed'),
      button('New seed', () => form.set('seed', Math.random().toString(36).slice(2, 8)), { 'data-focus': 'new-seed' })),
    note('A change replays the fight on the same dice. Nothing here is recorded.'),
  ];
}

/** @param {Target} target */
function vitalsOf({ pain = 0, suppression, consciousness, moving, bleeding }) {
  const gauge = (/** @type {number} */ value, /** @type {string} */ tone) => [percent(value), bar(value, tone)];
  return facts([
    ['Pain', gauge(pain, 'bad')], ['Suppression', gauge(suppression, 'info')], ['Consciousness', gauge(consciousness, 'good')],
    ['Moving', gauge(moving, 'good')], ['Bleeding', gauge(bleeding, 'bad')],
  ]);
}

/** @param {Odds} odds */
function oddsOf(odds) {
  if (odds.tool === '') return [h('p', { class: 'callout' }, 'No blow would be struck at this target.')];
  return [
    facts([
      ['Lands', percent(odds.land_chance)], ['Suppresses', percent(odds.suppression_chance)], ['Tool', words(odds.tool)],
      ['Destroys a part', percent(odds.destroy_chance)], ['Kills', percent(odds.kill_chance)], ['Pulled in time', percent(odds.preserve_chance)],
    ]),
    !odds.mercy_applied && h('p', { class: 'callout warn' }, `An ordinary attack: ${words(odds.mercy_off_because)}.`),
    ...odds.warnings.map(({ message }) => h('p', { class: 'callout warn' }, message)),
  ];
}
