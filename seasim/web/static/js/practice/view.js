// Practice: the server holds the match, and sends only what the player may see.

import { get, GONE, OUT_OF_DATE, post } from "../api.js";
import { announce, failure, redraw, working } from "../dom.js";
import { gameInProgress } from "../games/latest.js";
import { keep, recall } from "../store.js";
import { fitOnScreen } from "../table/fit.js";
import { fetchHint } from "../table/hint.js";
import { takeAnswers } from "../table/options.js";
import { screen } from "./screen.js";
import { showSetup } from "./setup.js";
import { warn } from "./tutor.js";

export function showPractice(root, { game, query, remember, signal }) {
  let match = null;
  let hint = null; // on show
  let weighing = null; // the promise of one, which the tutor asks for unseen
  let busy = false;
  const path = () => `matches/${match.id}`;

  takeAnswers(root, signal);
  load(async () => {
    const id = query.get("match") ?? (!query.size && (await gameInProgress("practice")));
    return id ? get(`matches/${encodeURIComponent(id)}`) : null;
  });

  function setUp(trouble) {
    const start = (choices) => load(() => post("matches", choices));
    const resume = match && !match.over && (() => draw());
    showSetup(root, game, { start, trouble, resume, learning: !match && query.has("learn") });
  }

  async function whileBusy(task) {
    if (busy) return;
    busy = root.ariaBusy = true;
    try {
      return await task();
    } finally {
      busy = root.ariaBusy = false;
    }
  }

  function load(fetchMatch) {
    const orCatchUp = (error) =>
      error.status === OUT_OF_DATE ? get(path()) : Promise.reject(error);
    const fail = ({ status, message }) => {
      if (status === GONE) match = null;
      if (match) draw(message);
      else if (status) setUp(message);
      else
        redraw(
          root,
          failure(message, () => load(fetchMatch)),
        );
    };
    if (!match && !busy) redraw(root, working("Dealing"));
    return whileBusy(() => fetchMatch().catch(orCatchUp).then(show, fail));
  }

  function show(reply) {
    match = reply;
    hint = weighing = null;
    if (!match) return setUp();
    remember(`match=${match.id}`);
    draw();
    announce([...match.news, match.over ?? match.result?.headline ?? match.question].join(" "));
    if (recall("tutor") && match.question) weigh().catch(() => {});
  }

  function weigh() {
    const asked = match;
    return (weighing ??= fetchHint(path()).then(
      (reply) => (reply.step === asked.step ? reply : null), // or another tab has moved
      (error) => {
        if (asked === match) weighing = null;
        throw error;
      },
    ));
  }

  async function choose(option) {
    if (busy) return;
    const { step } = match;
    const play = () => load(() => post(`${path()}/moves`, { step, option }));
    const advice =
      recall("tutor") && match.question && (await whileBusy(() => weigh().catch(() => null)));
    if (!advice?.options?.[option]?.blunder) play();
    else if (root.isConnected) warn(advice, option, play);
  }

  async function askForHint() {
    if (hint) return;
    const asked = match;
    let trouble;
    hint = "coming";
    draw();
    const reply = await weigh().catch((error) => void (trouble = error.message));
    if (asked !== match) return;
    hint = reply;
    if (root.querySelector(".practice")) draw(trouble);
    if (hint) announce([hint.verdict, ...hint.why].join(" "));
  }

  function setTutor(on) {
    keep("tutor", on);
    draw();
  }

  function draw(trouble) {
    const actions = { choose, hint: askForHint, newMatch: () => setUp(), setTutor };
    redraw(root, screen(game, match, { hint, trouble, tutor: Boolean(recall("tutor")) }, actions));
    if (root.isConnected) fitOnScreen(root);
  }
}
