// Reads and shows JSON schemas: those of the OpenAPI contract, and that of a rule document.

import { h } from './dom.js';
import { Component } from './preact.js';

/** @import { Child } from './dom.js' */

/**
 * @typedef {object} Schema
 * @property {string | string[]} [type]
 * @property {string} [description]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema | boolean} [additionalProperties]
 * @property {Schema} [items]
 * @property {Schema[]} [oneOf]
 * @property {Schema[]} [anyOf]
 * @property {string[]} [required]
 * @property {unknown[]} [enum]
 * @property {unknown} [default]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [maxItems]
 * @property {number} [maxLength]
 */

/**
 * Replaces each $ref by what it names, in place. The result can have cycles.
 * @param {any} contract
 */
export function resolveRefs(contract, node = contract) {
  for (const [name, value] of Object.entries(node)) {
    if (typeof value?.$ref === 'string') {
      node[name] = value.$ref.split('/').slice(1).reduce((/** @type {any} */ at, /** @type {string} */ step) => at[step], contract);
    } else if (value && typeof value === 'object') {
      resolveRefs(contract, value);
    }
  }
  return contract;
}

/**
 * Every form that a value may take, at a path of keys and indexes.
 * @param {Schema | boolean | undefined} schema
 * @param {(string | number)[]} path
 * @returns {Schema[]}
 */
export function formsAt(schema, path = []) {
  if (typeof schema !== 'object') return [];
  const { properties = {}, additionalProperties, items, oneOf = [], anyOf = [] } = schema;
  const others = [...oneOf, ...anyOf].flatMap((form) => formsAt(form, path));
  if (path.length === 0) return [schema, ...others];
  const [step, ...rest] = path;
  const member = Object.hasOwn(properties, step) ? properties[step] : additionalProperties;
  return [...formsAt(typeof step === 'number' ? items : member, rest), ...others];
}

/**
 * The little Markdown that the contract uses: code, bold, paragraphs and lists.
 * @param {string} [text]
 * @returns {Child[]}
 */
export function prose(text = '') {
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*|\n\n?- |\n\n)/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    if (piece.startsWith('\n')) return [h('br', {}), piece.endsWith('- ') ? '• ' : h('br', {})];
    return piece.startsWith('`') ? h('code', {}, piece.slice(1, -1)) : h('strong', {}, piece.slice(2, -2));
  });
}

/**
 * What a list or a map holds, or else the schema itself.
 * @param {Schema} schema
 * @returns {Schema}
 */
function memberOf(schema) {
  const member = schema.items ?? schema.additionalProperties;
  return typeof member === 'object' ? memberOf(member) : schema;
}

/**
 * @param {Schema} schema
 * @returns {string}
 */
function typeOf({ type = 'any', items, additionalProperties: values }) {
  if (items) return `list of ${typeOf(items)}`;
  return typeof values === 'object' ? `map of ${typeOf(values)}` : [type].flat().filter((each) => each !== 'null').join(' or ');
}

/** @param {Schema & {'x-unit'?: string}} schema */
function limitsOf(schema) {
  const { minimum, maximum, maxItems, maxLength } = schema;
  const figure = (/** @type {number} */ n) => n.toLocaleString('en', { maximumFractionDigits: 6 });
  return [
    schema['x-unit'],
    [minimum !== undefined && `from ${figure(minimum)}`, maximum !== undefined && `to ${figure(maximum)}`].filter(Boolean).join(' '),
    maxItems && `at most ${figure(maxItems)}`,
    maxLength && `at most ${figure(maxLength)} bytes`,
    schema.default !== undefined && `default ${JSON.stringify(schema.default)}`,
  ].filter(Boolean);
}

/**
 * Its type and its limits, on one line.
 * @param {Schema} schema
 */
export function summaryOf(schema) {
  return h('small', {}, [typeOf(schema), ...limitsOf(schema)].join(' · '));
}

/**
 * One field. Its own fields are drawn when it is opened, since a schema can hold itself.
 * @param {string} name
 * @param {Schema} schema
 * @param {{required?: boolean, description?: string}} use
 */
export function fieldEntry(name, schema, { required, description = schema.description }) {
  const member = memberOf(schema);
  const heading = [h('code', { class: 'name' }, name), summaryOf(schema), required && h('em', {}, 'required')];
  const about = [
    h('p', {}, prose(description ?? member.description)),
    member.enum && h('p', { class: 'values' }, member.enum.map((value) => h('code', {}, JSON.stringify(value)))),
  ];
  if (!member.properties) return h('li', {}, h('div', {}, heading), about);
  return h('li', {}, h(Nested, { summary: [heading, about], schema: member }));
}

/** @typedef {{summary: Child, schema: Schema}} NestedProps */

/** @extends {Component<NestedProps>} */
class Nested extends Component {
  #wasOpened = false;

  render() {
    return h('details', { ontoggle: () => { this.#wasOpened = true; } }, h('summary', {}, this.props.summary), this.#wasOpened && fieldList(this.props.schema));
  }
}

/**
 * @param {Schema} schema
 * @returns {Child}
 */
export function fieldList({ properties = {}, required = [] }) {
  return h('ul', { class: 'schema' }, Object.entries(properties).map(([name, field]) => fieldEntry(name, field, { required: required.includes(name) })));
}
