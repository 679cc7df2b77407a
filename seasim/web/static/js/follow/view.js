// Follow a game: the server asks what happened, one tap at a time, and keeps the record.

import { get, GONE, latestOnly, OUT_OF_DATE, post } from "../api.js";
import { announce, failure, redraw, working } from "../dom.js";
import { gameInProgress } from "../games/latest.js";
import { fitOnScreen } from "../table/fit.js";
import { fetchHint } from "../table/hint.js";
import { takeAnswers } from "../table/options.js";
import { counsel, screen } from "./screen.js";
import { showSetup } from "./setup.js";

export function showFollowing(root, { game, query, remember, signal }) {
  let state = null;
  const advising = latestOnly();
  const path = () => `follow/${state.id}`;
  const send = (route, data) => load(() => post(`${path()}/${route}`, { step: state.step, ...data }));
  const actions = {
    answer: (option) => send("answers", { option }),
    edit: (edit, entry) => send("edits", { edit, entry }),
    newGame: () => setUp(),
  };

  root.classList.add("following");
  takeAnswers(root, signal);
  load(async () => {
    const id = query.get("game") ?? (!query.has("new") && (await gameInProgress("followed")));
    return id ? get(`follow/${encodeURIComponent(id)}`) : null;
  });

  function setUp(trouble) {
    const start = (choices) => load(() => post("follow", choices), setUp);
    showSetup(root, game, { start, trouble, resume: state && !state.over && (() => draw()) });
    scrollTo(0, 0);
  }

  async function load(fetchState, showTrouble = state ? draw : null) {
    if (root.ariaBusy === "true") return;
    root.ariaBusy = true;
    if (!root.children.length) redraw(root, working("Loading"));
    const orCatchUp = (error) =>
      error.status === OUT_OF_DATE ? get(path()) : Promise.reject(error);
    const fail = ({ status, message }) => {
      if (status === GONE) state = showTrouble = null;
      if (showTrouble ?? status) return (showTrouble ?? setUp)(message);
      redraw(
        root,
        failure(message, () => load(fetchState)),
      );
    };
    await fetchState().catch(orCatchUp).then(show, fail);
    root.ariaBusy = false;
  }

  function show(reply) {
    state = reply;
    if (!state) return setUp();
    remember(`game=${state.id}`);
    draw();
    announce([state.log.at(-1)?.text, state.over ?? state.question].join(" "));
  }

  function draw(trouble) {
    redraw(root, screen(game, state, trouble, actions));
    const line = root.querySelector(".counsel");
    if (line) advise(line, state);
    if (!root.isConnected) return;
    fitOnScreen(root);
    if (root.querySelector(".keypad .deck")) root.scrollIntoView();
  }

  function advise(line, { id, step, options }) {
    redraw(line, counsel(null));
    advising(async () => {
      if (!line.isConnected) return;
      const hint = await fetchHint(`follow/${id}`).catch((error) => error);
      if (!line.isConnected) return;
      const fresh = hint.step === step; // or another tab has gone on
      const retry = () => load(() => get(path()));
      redraw(line, counsel(fresh ? hint : new Error(), retry));
      if (!fresh) return;
      const best = options.findIndex(({ key }) => key === hint.best);
      root.querySelectorAll(".option")[best].classList.add("advised");
      announce(hint.verdict);
    });
  }
}
