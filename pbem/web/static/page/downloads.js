// The runtime's two large files: from the browser's cache, or else from the host, with progress.

/** @typedef {import("./types.js").Download} Download */

/** @param {Download} file */
const addressOf = (file) => new URL(`../${file.path}`, import.meta.url).href;

export class Downloads {
  #received = 0;
  #total;
  #onProgress;
  /** @type {Promise<Cache | undefined>} There is none over plain http, or in some private modes. */
  cache = Promise.resolve()
    .then(() => caches.open(`pbem ${import.meta.url}`))
    .catch(() => undefined);

  /**
   * @param {import("./types.js").Runtime} runtime
   * @param {(share: number) => void} onProgress
   */
  constructor(runtime, onProgress) {
    this.#total = runtime.wasm.bytes + runtime.library.bytes;
    this.#onProgress = onProgress;
  }

  /** @param {Download} file */
  async get(file) {
    const cache = await this.cache;
    const kept = await cache?.match(addressOf(file));
    if (kept) {
      this.#received += file.bytes;
      return kept.blob();
    }
    const response = await fetch(addressOf(file));
    if (!response.ok || !response.body) throw new Error(`${file.path.split("?")[0]} is missing`);
    const counter = new TransformStream({
      transform: (chunk, next) => {
        this.#received += chunk.length;
        this.#onProgress(this.#received / this.#total);
        next.enqueue(chunk);
      },
    });
    const counted = response.body.pipeThrough(counter);
    const unpacked = counted.pipeThrough(new DecompressionStream("gzip"));
    const content = await new Response(unpacked).blob();
    // A full store only makes the next visit slow.
    await this.keep(file, content).catch(console.warn);
    return content;
  }

  /**
   * Keep this for the next visit, in place of any other version.
   * @param {Download} file
   * @param {Blob} content
   */
  async keep(file, content) {
    const cache = await this.cache;
    await cache?.delete(addressOf(file), { ignoreSearch: true });
    await cache?.put(addressOf(file), new Response(content));
  }
}
