// The little of WASI that Go's runtime needs: clocks, randomness, and somewhere to report a crash.

const [SUCCESS, BAD_FILE, NOT_SUPPORTED] = [0, 8, 52];
const WALL_CLOCK = 0;

const REAL_WORLD = {
  milliseconds: (/** @type {number} */ clock) => (clock === WALL_CLOCK ? Date.now() : performance.now()),
  fillAtRandom: (/** @type {Uint8Array<ArrayBuffer>} */ bytes) => crypto.getRandomValues(bytes),
};

/**
 * @param {WebAssembly.Module} module
 * @param {() => ArrayBuffer} memory
 * @param {typeof REAL_WORLD} [world]
 * @returns {WebAssembly.ModuleImports}
 */
export function wasiFor(module, memory, { milliseconds, fillAtRandom } = REAL_WORLD) {
  const view = () => new DataView(memory());
  let output = "";

  /** @param {number[]} places */
  const writeZeros = (...places) => {
    for (const place of places) view().setUint32(place, 0, true);
    return SUCCESS;
  };

  /** @type {Record<string, (...args: any[]) => number>} */
  const calls = {
    args_sizes_get: writeZeros,
    environ_sizes_get: writeZeros,
    args_get: () => SUCCESS,
    environ_get: () => SUCCESS,
    sched_yield: () => SUCCESS,
    fd_prestat_get: () => BAD_FILE,
    poll_oneoff: (_subscriptions, _events, _count, eventCount) => writeZeros(eventCount),
    clock_time_get(clock, _precision, place) {
      view().setBigUint64(place, BigInt(Math.round(milliseconds(clock) * 1000)) * 1000n + 1n, true); // Go takes 0 for a broken clock
      return SUCCESS;
    },
    random_get(place, length) {
      fillAtRandom(new Uint8Array(memory(), place >>> 0, length));
      return SUCCESS;
    },
    fd_write(_file, pieces, count, written) {
      let total = 0;
      for (let i = 0; i < count; i++) {
        const [place, length] = [view().getUint32(pieces + 8 * i, true), view().getUint32(pieces + 8 * i + 4, true)];
        output += new TextDecoder().decode(new Uint8Array(memory(), place, length));
        total += length;
      }
      view().setUint32(written, total, true);
      return SUCCESS;
    },
    proc_exit() {
      throw new Error(`the local referee has stopped: ${output}`);
    },
  };
  return Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, calls[name] ?? (() => NOT_SUPPORTED)]));
}
