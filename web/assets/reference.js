import { Problem, asCurl, send } from './api.js';
import { fill, h } from './dom.js';
import { field } from './form.js';
import { Link } from './link.js';
import { fieldEntry, fieldList, prose, resolveRefs } from './schema.js';
import { task } from './task.js';
import { badge, button, card, jsonBlock, note } from './widgets.js';

/** @import { Call } from './api.js' */
/** @import { Schema } from './schema.js' */

/** @typedef {Record<string, {summary?: string, value: unknown}>} Examples */
/** @typedef {{description?: string, content?: Record<string, {schema?: Schema, examples?: Examples}>}} Body */
/**
 * @typedef {object} Operation
 * @property {string} method
 * @property {string} path
 * @property {string} operationId
 * @property {string} summary
 * @property {string} [description]
 * @property {string[]} tags
 * @property {Record<string, unknown>[]} [security]
 * @property {{name: string, in: string, required?: boolean, description?: string, schema: Schema, examples?: Examples}[]} [parameters]
 * @property {Body} [requestBody]
 * @property {Record<string, Body>} responses
 */

const contractCall = { path: 'openapi.json' };

/**
 * @param {URLSearchParams} settings
 * @returns {import('./main.js').View}
 */
export function openReference(settings) {
  const link = new Link('api', { operation: '', find: '' }, settings);
  /** @type {{info: {description: string}, tags: {name: string}[], paths: Record<string, Record<string, Operation>>} | undefined} */
  let contract;
  /** @type {Operation[]} */
  let operations = [];
  const chosen = () => operations.find(({ operationId }) => operationId === link.state.operation);
  const [problems, index, page] = [h('div'), h('nav', { 'aria-label': 'Operations' }), h('div', { class: 'operation' })];

  const refresh = task(problems, async () => {
    contract ??= resolveRefs(await send(contractCall));
    operations = Object.entries(contract?.paths ?? {}).flatMap(([path, methods]) => Object.entries(methods)
      .map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })));
    showIndex();
    const operation = chosen();
    fill(page, operation ? describe(operation) : card('The API', { aside: h('a', { href: 'openapi.yaml' }, 'openapi.yaml') },
      contract?.info.description.split('\n\n').map((paragraph) => h('p', {}, prose(paragraph)))));
    if (!operation && link.state.operation) throw new Problem({ detail: `The contract has no operation "${link.state.operation}".` });
  });

  function showIndex() {
    const wanted = link.state.find.trim().toLowerCase();
    const found = operations.filter(({ path, summary }) => `${path} ${summary}`.toLowerCase().includes(wanted));
    /** @type {(id: string, ...label: import('./dom.js').Child[]) => HTMLElement} */
    const entry = (id, ...label) => button(label, async () => {
      link.set({ operation: id });
      await refresh();
      page.firstElementChild?.firstElementChild?.scrollIntoView({ block: 'nearest' });
    }, { 'aria-current': String(id === link.state.operation), 'data-focus': `to-${id}` });
    fill(index, entry('', 'Overview'), contract?.tags.flatMap(({ name }) => {
      const own = found.filter(({ tags }) => tags.includes(name));
      return own.length === 0 ? [] : [h('h3', {}, name), ...own.map(({ operationId, method, path }) => entry(operationId, h('b', {}, method), ' ', path))];
    }), found.length === 0 && note('No operation matches.'));
  }

  const search = h('input', { type: 'search', value: link.state.find, oninput: () => { link.set({ find: search.value }); showIndex(); } });
  refresh();
  return {
    link,
    call: () => {
      const operation = chosen();
      return operation ? exampleOf(operation).call : contractCall;
    },
    element: h('div', {}, problems, h('div', { class: 'reference' }, card('Routes', { class: 'index' }, field('Find', search), index), page)),
  };
}

/** @param {Body | undefined} body */
function mediaOf(body) {
  return Object.values(body?.content ?? {})[0] ?? {};
}

/**
 * The operation's first example. The parameters, request and reply of one call share its name.
 * @param {Operation} operation
 */
function exampleOf({ method, path, parameters = [], requestBody, responses }) {
  const success = Object.entries(responses).filter(([status]) => status < '300').map(([, body]) => mediaOf(body).examples);
  const requests = Object.values(requestBody?.content ?? {}).map(({ examples }) => examples);
  const [name] = [...requests, ...parameters.map(({ examples }) => examples), ...success].flatMap((examples) => Object.keys(examples ?? {}));
  const named = (/** @type {(Examples | undefined)[]} */ all) => all.find((examples) => examples?.[name])?.[name].value;
  const given = (/** @type {string} */ place) => Object.fromEntries(parameters
    .filter((parameter) => parameter.in === place).map((parameter) => [parameter.name, String(named([parameter.examples]) ?? '')]));
  const blanks = Object.entries(given('path')).filter(([, value]) => !value).map(([segment]) => segment.toUpperCase());
  const filled = path.slice(1).replace(/{(\w+)}/g, (_, segment) => encodeURIComponent(given('path')[segment] || segment.toUpperCase()));
  /** @type {Call} */
  const call = { method, path: `./${filled}`, query: given('query'), body: named(requests) };
  return { call, blanks, reply: named(success) };
}

/** @param {Operation} operation */
function describe(operation) {
  const { method, path, summary, description, security = [], parameters = [], requestBody, responses } = operation;
  const { call, blanks, reply } = exampleOf(operation);
  const access = security.length === 0 ? 'no key' : security.some((scheme) => 'playKey' in scheme) ? 'play key' : 'author key';
  return [
    card(summary, { aside: badge(access), class: 'about' },
      h('p', { class: 'route' }, badge(method, 'info'), ' ', h('code', {}, path)), h('p', {}, prose(description)),
      parameters.length > 0 && [h('h3', {}, 'Parameters'),
        h('ul', { class: 'schema' }, parameters.map((parameter) => fieldEntry(`${parameter.name} (${parameter.in})`, parameter.schema, parameter)))],
      requestBody && [h('h3', {}, 'Request'), fieldList(mediaOf(requestBody).schema ?? {})],
      h('h3', {}, 'Replies'),
      Object.entries(responses).map(([status, body], index) => h('details', { open: index === 0, class: 'reply' },
        h('summary', {}, badge(status, status < '400' ? 'good' : 'warn'), ' ', prose(body.description)), fieldList(mediaOf(body).schema ?? {})))),
    card('Example', { class: 'example' }, jsonBlock('Example command', asCurl(call)),
      blanks.length > 0 && note(`Replace ${blanks.join(' and ')} with your own.`),
      reply !== undefined && [h('h3', {}, 'Reply'), jsonBlock('Example reply', reply)]),
  ];
}
