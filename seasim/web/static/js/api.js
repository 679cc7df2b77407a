// Talking to the server, which does all the counting and applies all the rules.

export const GONE = 404;
export const OUT_OF_DATE = 409;
const PATIENCE = 2000; // milliseconds

class Refusal extends Error {
  constructor(message, status, reply) {
    super(message);
    Object.assign(this, { status, reply });
  }
}

async function send(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Refusal("The server does not answer. Is “seasim serve” still running?");
  });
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
