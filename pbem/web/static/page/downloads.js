// The runtime's large files: from the browser's cache, or else from the host, with progress.

/** @typedef {import("./types.js").Download} Download */

const SITE = new URL("..", import.meta.url).href;

/** @param {Download} file */
const keyOf = (file) => `${SITE}${file.name}?${file.sha256}`;

/** @param {Blob} content */
async function sha256(content) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Downloads {
  #received = 0;
  #total;
  #onProgress;
  /** @type {Promise<Cache | undefined>} There is none over plain http, or in some private modes. */
  cache = Promise.resolve()
    .then(() => caches.open(`pbem ${SITE}`))
    .catch(() => undefined);

  /**
   * @param {import("./types.js").Runtime} runtime
   * @param {(share: number) => void} onProgress
   */
  constructor(runtime, onProgress) {
    this.#total = runtime.wasm.bytes + runtime.glue.bytes + runtime.library.bytes;
    this.#onProgress = onProgress;
  }

  /** @param {Download} file */
  async get(file) {
    const cache = await this.cache;
    const kept = await cache?.match(keyOf(file));
    if (kept) {
      this.#received += file.bytes;
      return kept.blob();
    }
    // Past the browser's own cache, which may hold a copy that was refused below.
    const response = await fetch(SITE + file.path, { cache: cache ? "reload" : "default" });
    if (!response.ok || !response.body) throw new Error(`${file.path} is missing`);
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
    if (cache && (await sha256(content)) !== file.sha256) throw new Error(`${file.path} is damaged`);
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
    await cache?.delete(keyOf(file), { ignoreSearch: true });
    await cache?.put(keyOf(file), new Response(content));
  }
}
