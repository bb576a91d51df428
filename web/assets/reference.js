import { Problem, asCurl, send } from './api.js';
import { h } from './dom.js';
import { field } from './form.js';
import { Fragment, createRef } from './preact.js';
import { Query } from './query.js';
import { fieldEntry, fieldList, prose, resolveRefs } from './schema.js';
import { trouble } from './trouble.js';
import { badge, button, card, jsonBlock, note, warning } from './widgets.js';
import { Work } from './work.js';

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

export const referenceWork = new Work('api', { operation: '', find: '' });
const work = referenceWork;

export class ReferenceView {
  #contract = new Query(async () => {
    /** @type {{info: {description: string}, tags: {name: string}[], paths: Record<string, Record<string, Operation>>}} */
    const { info, tags, paths } = resolveRefs(await send(contractCall));
    const operations = Object.entries(paths).flatMap(([path, methods]) => Object.entries(methods)
      .map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })));
    return { info, tags, operations };
  });

  /** @type {import('./preact.js').RefObject<HTMLElement | null>} */
  #page = createRef();

  call() {
    const operation = this.#chosen();
    return operation ? exampleOf(operation).call : contractCall;
  }

  draw() {
    const contract = this.#contract.ask(null).value;
    const operation = this.#chosen();
    const unknown = contract && !operation && work.state.operation ? new Problem({ detail: `The contract has no operation "${work.state.operation}".` }) : undefined;
    const oninput = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) => work.set({ find: currentTarget.value });
    return [
      trouble([this.#contract, { problem: unknown }]),
      h('div', { class: 'reference' },
        card('Routes', { class: 'index' }, field('Find', h('input', { type: 'search', value: work.state.find, oninput })), this.#index()),
        h('div', { class: 'operation', ref: this.#page }, h(Fragment, { key: work.state.operation },
          operation ? describe(operation) : card('The API', { aside: h('a', { href: 'openapi.yaml' }, 'openapi.yaml') },
            contract?.info.description.split('\n\n').map((paragraph) => h('p', {}, prose(paragraph))))))),
    ];
  }

  #chosen() {
    return this.#contract.value?.operations.find(({ operationId }) => operationId === work.state.operation);
  }

  #index() {
    const { tags = [], operations = [] } = this.#contract.value ?? {};
    const wanted = work.state.find.trim().toLowerCase();
    const found = operations.filter(({ path, summary }) => `${path} ${summary}`.toLowerCase().includes(wanted));
    /** @type {(id: string, ...label: import('./dom.js').Child[]) => import('./dom.js').Child} */
    const entry = (id, ...label) => button(label, () => {
      work.set({ operation: id });
      queueMicrotask(() => this.#page.current?.querySelector('h2')?.scrollIntoView({ block: 'nearest' }));
    }, { 'aria-current': id === work.state.operation });
    return h('nav', { class: 'scroller', 'aria-label': 'Operations' }, entry('', 'Overview'), tags.map(({ name }) => {
      const own = found.filter((operation) => operation.tags.includes(name));
      return own.length > 0 && [h('h3', {}, name), own.map(({ operationId, method, path }) => entry(operationId, h('b', {}, method), ' ', path))];
    }), operations.length > 0 && found.length === 0 && note('No operation matches.'));
  }
}

/** @param {Body | undefined} body */
function mediaOf(body) {
  return Object.values(body?.content ?? {})[0] ?? {};
}

/**
 * The operation's first example. The parameters, request and reply of one call share its name.
 * @param {Operation & {'x-writes'?: string}} operation
 */
function exampleOf({ method, path, security = [], parameters = [], requestBody, responses, 'x-writes': writes }) {
  const success = Object.entries(responses).filter(([status]) => status < '300').map(([, body]) => mediaOf(body).examples);
  const requests = Object.values(requestBody?.content ?? {}).map(({ examples }) => examples);
  const [name] = [...requests, ...parameters.map(({ examples }) => examples), ...success].flatMap((examples) => Object.keys(examples ?? {}));
  const named = (/** @type {(Examples | undefined)[]} */ all) => all.find((examples) => examples?.[name])?.[name].value;
  const given = (/** @type {string} */ place) => Object.fromEntries(parameters
    .filter((parameter) => parameter.in === place).map((parameter) => [parameter.name, String(named([parameter.examples]) ?? '')]));
  const blanks = Object.entries(given('path')).filter(([, value]) => !value).map(([segment]) => segment.toUpperCase());
  const filled = path.slice(1).replace(/{(\w+)}/g, (_, segment) => encodeURIComponent(given('path')[segment] || segment.toUpperCase()));
  /** @type {Call} */
  const call = { method, path: `./${filled}`, query: given('query'), body: named(requests), keyed: security.length > 0, warning: writes && `This route writes. ${writes}` };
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
    card('Example', { class: 'example' }, call.warning && warning(call.warning), jsonBlock('Example command', asCurl(call)),
      call.keyed && note('On a server that has keys, first put yours in ', h('code', {}, 'RULESD_KEY'), '.'),
      blanks.length > 0 && note(`Replace ${blanks.join(' and ')} with your own.`),
      reply !== undefined && [h('h3', {}, 'Reply'), jsonBlock('Example reply', reply)]),
  ];
}
