/** @param {number} fraction */
export function percent(fraction) {
  // A small chance of death must not read as none, nor a near certainty as certain.
  if (fraction > 0 && fraction < 0.001) return '<0.1%';
  if (fraction < 1 && fraction > 0.999) return '>99.9%';
  return `${Number((fraction * 100).toFixed(1))}%`;
}

/**
 * Two decimals, or three where the third counts.
 * @param {number} time
 */
export function seconds(time) {
  return time.toFixed(3).replace(/0$/, '');
}

/** @param {number} n */
export function rounded(n) {
  return String(Number(n.toFixed(2)));
}

/** @param {number} time */
export function toMillisecond(time) {
  return Math.round(time * 1000) / 1000;
}

/**
 * A name as the server compares it.
 * @param {string} name
 */
export function fold(name) {
  return name.trim().toLowerCase();
}

/**
 * Finds a name as the server does, which also takes BigBird, or big bird, for big_bird.
 * @param {string[]} names
 * @param {string} asked
 */
export function findName(names, asked) {
  const snake = asked.trim().replace(/(\p{Ll})(?=[\p{Lu}\p{Nd}])/gu, '$1_').replaceAll(' ', '_');
  return names.find((name) => fold(name) === fold(asked)) ?? names.find((name) => fold(name) === fold(snake));
}

/** @param {string} pointer */
export function keysIn(pointer) {
  return pointer.split('/').slice(1).map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** @param {string} name */
export function words(name) {
  return name.replaceAll('_', ' ');
}

/**
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  return `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;
}

/**
 * A field's text as a request's number. Other text goes as it is, for the server to refuse by name.
 * @param {string} text
 */
export function numeric(text) {
  if (text.trim() === '') return undefined;
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

/**
 * A round step that cuts a span into at most so many pieces.
 * @param {number} span
 * @param {number} pieces
 */
export function roundStep(span, pieces) {
  const unit = 10 ** Math.floor(Math.log10(span / pieces));
  return unit * ([1, 2, 5].find((factor) => span / (unit * factor) <= pieces) ?? 10);
}

/**
 * Names the foe of a group that some words are about, if there is one.
 * @param {string | undefined} foe
 * @param {string} text
 */
export function about(foe, text) {
  return foe ? `${foe}: ${text}` : text;
}
