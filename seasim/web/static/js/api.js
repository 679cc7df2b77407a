// Talking to the server, which does all the counting and applies all the rules.

import { awaitAnswer } from "./waiting.js";

export const GONE = 404;
export const OUT_OF_DATE = 409;
const PATIENCE = 2000; // milliseconds, like the next two
// Until the sign of waiting, and until the offer to ask again. Long work has a sign of its own.
const QUICK = [500, 5000];
const LONG = [8000, 15000];
const LONG_WORK = /\b(advice|hint|review|import)\b/;

class Refusal extends Error {
  constructor(message, status, reply) {
    super(message);
    Object.assign(this, { status, reply });
  }
}

/** Asking again is safe for a move: it names its step, so it is never played twice. */
async function fetchPatiently(path, options) {
  const attempt = new AbortController();
  const stop = () => attempt.abort();
  options.signal?.addEventListener("abort", stop);
  const answered = awaitAnswer(LONG_WORK.test(path) ? LONG : QUICK, stop);
  try {
    return await fetch(`api/${path}`, { ...options, signal: attempt.signal }).finally(answered);
  } catch {
    if (attempt.signal.aborted && !options.signal?.aborted) return fetchPatiently(path, options);
    throw new Refusal("The server does not answer. Is “seasim serve” still running?");
  }
}

async function send(path, options = {}) {
  const response = await fetchPatiently(path, options);
  if (response.ok) return response;
  const reply = await response.json().catch(() => ({}));
  const message = reply.error ?? `The server failed (${response.status}).`;
  throw new Refusal(message, response.status, reply);
}

export const get = async (path) => (await send(path)).json();
export const remove = (path) => send(path, { method: "DELETE" });
export const upload = async (path, body) => (await send(path, { method: "POST", body })).json();

export async function post(path, data = {}) {
  const headers = { "Content-Type": "application/json" };
  return (await send(path, { method: "POST", headers, body: JSON.stringify(data) })).json();
}

/** Yield each line of JSON in the reply as it comes. */
export async function* postForLines(path, signal) {
  const response = await send(path, { method: "POST", signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece; !(piece = await reader.read()).done;) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** Runs every task, one at a time. `element` is busy until the last is done. */
export function inTurn(element) {
  let turn = Promise.resolve();
  return (task) => {
    element.ariaBusy = true;
    const mine = (turn = turn.then(task).catch(reportError));
    mine.then(() => turn === mine && (element.ariaBusy = false));
  };
}

/**
 * Runs one task at a time, and of those that wait only the last: quick taps pile up no work.
 * A task that hangs holds up the next only briefly.
 */
export function latestOnly() {
  let turn = Promise.resolve();
  let latest;
  const pause = () => new Promise((resolve) => setTimeout(resolve, PATIENCE));
  return (task) => {
    latest = task;
    turn = turn.then(() => task === latest && Promise.race([task(), pause()]));
  };
}
