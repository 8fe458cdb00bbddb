// The two ways to pbem's Python: the server of `play --web`, or Pyodide in a worker.

import { tr } from "./words.js";

/** @typedef {(request: string) => Promise<string>} Way */

/** What Python refused. `kind` is the name of its exception. */
export class Refusal extends Error {
  /** @param {{error: string, kind: string}} answer */
  constructor({ error, kind }) {
    super(error || tr("The page could not work that out. Undo it, or answer in the letter's other way."));
    this.kind = kind;
  }
}

/**
 * @param {Way} way
 * @param {object} request
 */
export async function call(way, request) {
  const language = document.documentElement.lang;
  const answer = JSON.parse(await way(JSON.stringify({ ...request, language })));
  if ("error" in answer) throw new Refusal(answer);
  return answer;
}

/**
 * @param {string} token
 * @returns {Way}
 */
export function byServer(token) {
  return async (body) => {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch("call", { method: "POST", headers, body }).catch(() => {
      throw new Error(tr("pbem does not answer. Every move that was played is saved: start it again."));
    });
    if (!response.ok) throw new Error(tr("Open the whole address that pbem play --web printed."));
    return response.text();
  };
}

/**
 * @param {import("./types.js").Runtime} runtime
 * @param {(share: number) => void} onProgress Is told how much of the download has come.
 * @param {{calls?: string, language?: string}} [needs] See `start` in worker.js.
 * @returns {Way}
 */
export function byWorker(runtime, onProgress, needs) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => {
    /** @param {string} why */
    const fail = (why) =>
      reject(new Error(tr("The rules would not load in this browser ({why}).", { why })));
    worker.onerror = (event) => fail(event.message || tr("a script is missing or blocked"));
    worker.onmessage = ({ data }) => {
      if ("failed" in data) fail(data.failed);
      if ("progress" in data) onProgress(data.progress);
      if ("kept" in data) document.body.dataset.kept = "";
    };
  });
  worker.postMessage({ runtime, ...needs });
  return (request) => {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ request }, [port2]);
    /** @type {Promise<string>} */
    const answer = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    return Promise.race([answer, failure]);
  };
}
