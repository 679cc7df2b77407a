// Follow a game: the server asks what happened, one tap at a time, and keeps the record.

import { get, GONE, inTurn, latestOnly, OUT_OF_DATE, post } from "../api.js";
import { announce, failure, redraw, retryable, working } from "../dom.js";
import { gameInProgress } from "../games/latest.js";
import { fitOnScreen } from "../table/fit.js";
import { fetchHint } from "../table/hint.js";
import { takeAnswers } from "../table/options.js";
import { counsel, screen } from "./screen.js";
import { showSetup } from "./setup.js";

export function showFollowing(root, { game, query, remember, signal }) {
  let state = null;
  let upsets = 0; // taps that wait behind a refused or failed one are void
  const unanswered = new Set(); // a key that is tapped again meanwhile is only impatience
  const [advising, enqueue] = [latestOnly(), inTurn(root)];
  const path = () => `follow/${state.id}`;
  const actions = {
    answer,
    edit: (edit, entry) => enqueue(() => send("edits", { edit, entry })),
    newGame: () => setUp(),
  };

  root.classList.add("following");
  takeAnswers(root, signal);
  const resume = async () => {
    const id = query.get("game") ?? (!query.has("new") && (await gameInProgress("followed")));
    return id ? get(`follow/${encodeURIComponent(id)}`) : null;
  };
  redraw(root, working("Loading"));
  enqueue(() => load(resume));

  /** A quick tap waits its turn, and counts if the question by then takes it. */
  function answer(option) {
    if (unanswered.has(option)) return;
    unanswered.add(option);
    const [seen, before] = [state, upsets];
    enqueue(async () => {
      if (before === upsets && (seen === state || takes(seen, option)))
        await send("answers", { option });
      unanswered.delete(option);
    });
  }

  /** Whether a tap on what was `seen` means the same now: a card, or a fact of the same kind. */
  function takes(seen, option) {
    if (state.cards.length) return seen.cards.length > 0 && option.includes(":");
    const offers = ({ sort, options }) => sort === "fact" && options.some((o) => o.key === option);
    return offers(seen) && offers(state);
  }

  function send(route, data) {
    const request = { step: state.step, ...data };
    return load(() => post(`${path()}/${route}`, request));
  }

  function setUp(trouble) {
    const start = (choices) => root.ariaBusy === "true" || enqueue(() => begin(choices));
    showSetup(root, game, { start, trouble, resume: state && !state.over && (() => draw()) });
    scrollTo(0, 0);
  }

  const begin = (choices) => post("follow", choices).then(show, ({ message }) => setUp(message));

  function load(fetchState) {
    const again = () => enqueue(() => load(fetchState));
    const orCatchUp = (error) => {
      upsets += 1;
      return error.status === OUT_OF_DATE ? get(path()) : Promise.reject(error);
    };
    const fail = ({ status, message }) => {
      if (status === GONE) state = null;
      if (state) draw(retryable(message, again));
      else if (status) setUp(message);
      else redraw(root, failure(message, again));
    };
    return fetchState().catch(orCatchUp).then(show, fail);
  }

  function show(reply) {
    state = reply;
    if (!state) return setUp();
    if (state.refusal) upsets += 1;
    remember(`game=${state.id}`);
    draw();
    announce([state.log.at(-1)?.text, state.over ?? state.question].join(" "));
  }

  function draw(trouble) {
    const wasDeck = root.querySelector(".keypad .deck");
    redraw(root, screen(game, state, trouble, actions));
    const line = root.querySelector(".counsel");
    if (line) advise(line, state);
    if (!root.isConnected) return;
    if (!root.querySelector(".keypad .deck")) fitOnScreen(root);
    else if (!wasDeck) root.scrollIntoView();
  }

  function advise(line, { id, step, options }) {
    redraw(line, counsel(null));
    advising(async () => {
      if (!line.isConnected) return;
      const hint = await fetchHint(`follow/${id}`).catch((error) => error);
      if (!line.isConnected) return;
      const stale = hint.options && hint.step !== step; // another tab has gone on
      const retry = () => enqueue(() => load(() => get(path())));
      redraw(line, counsel(stale ? new Error() : hint, retry));
      if (stale || !hint.options) return;
      announce(hint.verdict);
      if (mark(hint.best) || !options.some(({ key }) => key.startsWith(`${hint.best}+`))) return;
      const next = await post(`follow/${id}/hint?kept=${hint.best}`).catch(() => null);
      if (!line.isConnected || next?.step !== step) return;
      redraw(line, counsel(hint, retry, next));
      mark(`${hint.best}+${next.best}`);
    });
  }

  function mark(key) {
    const button = root.querySelector(`.option[data-plays="${key}"]`);
    button?.classList.add("advised");
    return button;
  }
}
