// Starts Pyodide, and hands the page's calls to pbem.

import { Downloads } from "./downloads.js";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */

// python.js has the words for it.
const UNFORESEEN = JSON.stringify({ error: "", kind: "Unforeseen" });

// Time for a player to skip the story, before the worker turns to what can wait.
const PAUSE_MS = 1000;
const PLAIN_CALLS = "pbem.web.page.calls.LinkCalls";

/** @type {ReturnType<typeof start>} */
let started;

/** @param {unknown} error */
function fail(error) {
  postMessage({ failed: (error instanceof Error ? error.message : String(error)).slice(0, 120) });
}

/**
 * @param {import("./types.js").Runtime} runtime
 * @param {string} answerer The Python class that answers the calls, with its module.
 * @param {string} language
 */
async function start(runtime, answerer = PLAIN_CALLS, language = "en") {
  const downloads = new Downloads(runtime, (progress) => postMessage({ progress }));
  const indexURL = new URL(`../${runtime.folder}/`, import.meta.url).href;
  const [wasm, library] = [downloads.get(runtime.wasm), downloads.get(runtime.library)];
  const own = runtime.catalogues[language];
  const [{ loadPyodide }, { default: createPyodideModule }, texts] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    downloads.get(runtime.glue).then(importFrom),
    own && downloads.get(own).then((file) => file.text()),
    wasm,
    library,
  ]);
  serveToPyodide(await wasm, await library);
  const lockFileContents = { info: { abi_version: runtime.abi }, packages: {} };
  /** @type {Pyodide} */
  const pyodide = await loadPyodide({ indexURL, createPyodideModule, lockFileContents });
  const primitives = {};
  pyodide.registerJsModule("pbem_primitives", primitives);
  const calls = pyodide.pyimport(answerer)();
  if (texts) calls.learn(language, texts);
  return {
    isPlain: answerer === PLAIN_CALLS,
    answer: (/** @type {string} */ request) => calls.answer(request),
    loadSeals: async () => {
      Object.assign(primitives, await import(`../${runtime.noble}/primitives.js`));
    },
    keep: async () => {
      if (!(await downloads.cache)) return;
      const compiled = await precompiled(pyodide);
      if (compiled) await downloads.keep(runtime.library, compiled);
      postMessage({ kept: true });
    },
  };
}

/** @param {Blob} script */
function importFrom(script) {
  return import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

/**
 * Pyodide fetches these two for itself, and hangs if the first will not start.
 * @param {Blob} wasm
 * @param {Blob} library
 */
function serveToPyodide(wasm, library) {
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(library);
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (source, imports) => {
    const instance = instantiate(source, imports);
    instance.catch(fail);
    return instance;
  };
}

/**
 * The library, with bytecode for all that has been imported; nothing if it had that already.
 * @param {Pyodide} pyodide
 */
async function precompiled(pyodide) {
  const steps = pyodide.runPython(`
    import shutil, sys
    from pbem.web.page.precompile import from_source, precompile
    library = next(path for path in sys.path if path.endswith(".zip"))
    names = from_source(library, sys.modules.values())
    precompile(shutil.copy(library, "/compiled.zip"), names) if names else None
  `);
  if (!steps) return;
  while (!steps.next().done) await new Promise((resume) => setTimeout(resume));
  return new Blob([pyodide.FS.readFile("/compiled.zip").slice()]);
}

/** @type {number | undefined} */
let keeping;

onmessage = async ({ data, ports }) => {
  if ("runtime" in data) {
    started = start(data.runtime, data.calls, data.language);
    started.catch(fail);
    return;
  }
  const python = await started;
  const { call } = JSON.parse(data.request);
  if (!python.isPlain || call === "send") await python.loadSeals().catch(fail);
  try {
    ports[0].postMessage(python.answer(data.request));
  } catch (error) {
    console.error(error);
    ports[0].postMessage(UNFORESEEN);
  }
  // By its first screen, its findings or its new key, a game has loaded its rules.
  if (!["show", "beat", "verify", "make"].includes(call)) return;
  keeping ??= setTimeout(() => {
    // So that an order can be made after the connection has gone.
    python.loadSeals().catch(fail);
    python.keep().catch(console.warn);
  }, PAUSE_MS);
};
