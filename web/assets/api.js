import { askForKey, key } from './key.js';
import { watched } from './waiting.js';

/**
 * A call is kept as data, so that the one that was sent is the one that is copied as curl.
 * @typedef {object} Call
 * @property {string} path relative, so that the page works below a prefix
 * @property {string} [method] by default GET, or POST with a body
 * @property {Record<string, string>} [query] empty values are left out
 * @property {unknown} [body] a string is YAML, and anything else JSON
 * @property {string} [accept]
 * @property {boolean} [quiet] never asks for a key
 * @property {boolean} [keyed] is copied with a key, though the page has none
 * @property {string} [warning] for whoever copies it
 */

/** @typedef {{pointer: string, message: string, line?: number}} FieldError */

/** Something that the user should be told, as opposed to a fault of the page. */
export class Problem extends Error {
  sentKey = '';

  /** @param {{detail: string, code?: string, errors?: FieldError[]}} problem */
  constructor({ detail, code = 'invalid_request', errors = [] }) {
    super(detail);
    this.code = code;
    this.errors = errors;
  }

  /** Whether it was about a key that has since been replaced. */
  get isMended() {
    return this.needsKey && this.sentKey !== key.get();
  }

  get needsKey() {
    return this.code === 'unauthorized' || this.code === 'forbidden';
  }

  /** Whether the server has judged what was sent, and found it wrong. */
  get isRefusal() {
    return /^(invalid_|unknown_rules|unreadable|too_large|tests_failed)/.test(this.code);
  }
}

const maxRetries = 3;

/**
 * Gives the reply's JSON, or its text if the call accepts something else.
 * @param {Call} call
 * @returns {Promise<any>}
 */
export async function send(call) {
  const flaw = flawOf(call);
  if (flaw) throw flaw;
  const { url, method, headers, body } = prepare(call);
  for (let retries = 0; ;) {
    const sentKey = key.get();
    const reply = await exchange(url, { method, body, headers: { ...headers, ...(sentKey && { Authorization: `Bearer ${sentKey}` }) } });
    if (reply.ok) return call.accept ? reply.text : JSON.parse(reply.text);

    const problem = Object.assign(readProblem(reply), { sentKey });
    if (problem.needsKey) {
      if (key.get() === sentKey && (call.quiet || !await askForKey(whyKey(problem.code, sentKey)))) throw problem;
    } else if (reply.retryAfter > 0 && retries < maxRetries) {
      retries++;
      await new Promise((resolve) => { setTimeout(resolve, reply.retryAfter * 1000); });
    } else {
      throw problem;
    }
  }
}

/**
 * @param {URL} url
 * @param {RequestInit} options
 */
async function exchange(url, options) {
  try {
    return await watched(async (signal) => {
      const response = await fetch(url, { ...options, signal });
      return { ok: response.ok, status: response.status, retryAfter: Number(response.headers.get('Retry-After')), text: await response.text() };
    });
  } catch {
    throw new Problem({ code: 'unreachable', detail: 'rulesd does not answer. Check that it is running, and try again.' });
  }
}

/** @param {{status: number, text: string}} reply */
function readProblem({ status, text }) {
  const fallback = { code: 'unreachable', detail: `Something between this page and rulesd answered with status ${status}.` };
  try {
    return new Problem({ ...fallback, ...JSON.parse(text) });
  } catch {
    return new Problem(fallback);
  }
}

/**
 * @param {string} code
 * @param {string} sentKey
 */
function whyKey(code, sentKey) {
  if (code === 'forbidden') return 'This needs an author key, and yours is a play key.';
  return sentKey ? 'The server does not know that key.' : 'This server needs a key. It is kept until you close the tab.';
}

/**
 * A browser takes a name of one or two dots for a step between folders, however it is spelt, and would call another route.
 * @param {Call} call
 */
export function flawOf({ path }) {
  const dots = path.split('/').slice(1).find((segment) => segment === '.' || segment === '..');
  return dots ? new Problem({ detail: `A browser cannot put the name "${dots}" in an address. Call the route with curl --path-as-is.` }) : undefined;
}

/** @param {Call} call */
function prepare({ path, method, query = {}, body, accept }) {
  const url = new URL(path, document.baseURI);
  url.search = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value !== '')));
  /** @type {Record<string, string>} */
  const headers = accept ? { Accept: accept } : {};
  if (body === undefined) return { url, headers, method: method ?? 'GET' };
  headers['Content-Type'] = typeof body === 'string' ? 'application/yaml' : 'application/json';
  return { url, headers, method: method ?? 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) };
}

/**
 * The call as a command for a POSIX shell.
 * @param {Call} call
 */
export function asCurl(call) {
  const { url, method, headers, body } = prepare(call);
  const implied = body === undefined ? 'GET' : 'POST';
  return [
    `curl ${method === implied ? '' : `-X ${method} `}${quote(url.href)}`,
    (call.keyed || key.get()) && '-H "Authorization: Bearer $RULESD_KEY"',
    ...Object.entries(headers).map(([name, value]) => `-H ${quote(`${name}: ${value}`)}`),
    // Unlike -d, --data-raw never takes a leading @ for the name of a file.
    body !== undefined && `--data-raw ${quote(body)}`,
  ].filter(Boolean).join(' \\\n  ');
}

/**
 * A terminal would act on a pasted control character, so printf writes each.
 * @param {string} text
 */
function quote(text) {
  const byPrintf = (/** @type {string} */ control) => {
    const octal = [...new TextEncoder().encode(control)].map((byte) => `\\${byte.toString(8)}`).join('');
    return `'"$(printf '${octal}')"'`;
  };
  return `'${text.replaceAll("'", String.raw`'\''`).replace(/(?!\n)\p{Cc}/gu, byPrintf)}'`;
}

/** @param {string[]} segments */
export function pathOf(...segments) {
  return segments.map(encodeURIComponent).join('/');
}
