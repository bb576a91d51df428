// Reads and writes WebAssembly's binary format, as far as the build needs it.

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** The ids of the sections that the build changes. */
export const SECTION = { memory: 5, global: 6, export: 7, data: 11 };

export class Reader {
  #bytes;
  place = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  get isDone() {
    return this.place === this.#bytes.length;
  }

  byte() {
    const byte = this.#bytes[this.place++];
    if (byte === undefined) throw new RangeError("the module is cut short");
    return byte;
  }

  /** Reads an unsigned LEB128. Past a signed one it moves just as far, but gives its value only if that is not negative. */
  number() {
    for (let value = 0, scale = 1; ; scale *= 0x80) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  /** Reads a length, and that many bytes. */
  sized() {
    const length = this.number();
    this.place += length;
    return this.#bytes.subarray(this.place - length, this.place);
  }

  /**
   * Reads a count, and that many items.
   * @template Item
   * @param {() => Item} readItem
   */
  list(readItem) {
    return Array.from({ length: this.number() }, readItem);
  }
}

/** @param {number} value */
export function unsigned(value) {
  const bytes = [];
  for (; value >= 0x80; value >>>= 7) bytes.push((value & 0x7f) | 0x80);
  bytes.push(value);
  return bytes;
}

/** @param {number | bigint} number */
export function signed(number) {
  const bytes = [];
  let value = BigInt(number);
  for (; value < -0x40n || value >= 0x40n; value >>= 7n) bytes.push(Number(value & 0x7fn) | 0x80);
  bytes.push(Number(value & 0x7fn));
  return bytes;
}

/** @param {ArrayLike<number>[]} pieces */
export function join(pieces) {
  const joined = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let place = 0;
  for (const piece of pieces) {
    joined.set(piece, place);
    place += piece.length;
  }
  return joined;
}

/** @param {ArrayLike<number>} content */
export const sized = (content) => join([unsigned(content.length), content]);

/** @param {ArrayLike<number>[]} items */
export const list = (items) => join([unsigned(items.length), ...items]);

/** @param {Uint8Array} module */
function* sectionsOf(module) {
  const reader = new Reader(module.subarray(HEADER.length));
  while (!reader.isDone) yield { id: reader.byte(), content: reader.sized() };
}

/**
 * @param {Uint8Array} module
 * @param {number} id
 */
export function sectionOf(module, id) {
  return new Reader([...sectionsOf(module)].find((section) => section.id === id)?.content ?? new Uint8Array());
}

/**
 * Gives a copy of a module, in which each section that has a change is what that makes of it.
 * @param {Uint8Array} module
 * @param {Record<number, (section: Reader) => Uint8Array>} changes
 */
export function changeSections(module, changes) {
  const sections = Array.from(sectionsOf(module), ({ id, content }) => [[id], sized(changes[id]?.(new Reader(content)) ?? content)]);
  return join([HEADER, ...sections.flat()]);
}
