// Practice: the server holds the match, and sends only what the player may see.

import { get, GONE, inTurn, OUT_OF_DATE, post } from "../api.js";
import { announce, failure, redraw, retryable, working } from "../dom.js";
import { gameInProgress } from "../games/latest.js";
import { keep, recall } from "../store.js";
import { fitOnScreen } from "../table/fit.js";
import { fetchHint } from "../table/hint.js";
import { takeAnswers } from "../table/options.js";
import { screen } from "./screen.js";
import { showSetup } from "./setup.js";
import { couldNotCheck, warn } from "./tutor.js";

export function showPractice(root, { game, query, remember, signal }) {
  let match = null;
  let hint = null; // on show
  let weighing = null; // the promise of one, which the tutor asks for unseen
  const enqueue = inTurn(root);
  const path = () => `matches/${match.id}`;

  takeAnswers(root, signal);
  const resume = async () => {
    const id = query.get("match") ?? (!query.size && (await gameInProgress("practice")));
    return id ? get(`matches/${encodeURIComponent(id)}`) : null;
  };
  enqueue(() => load(resume));

  function setUp(trouble) {
    const deal = (choices) => load(() => post("matches", choices));
    const start = (choices) => root.ariaBusy === "true" || enqueue(() => deal(choices));
    const resume = match && !match.over && (() => draw());
    showSetup(root, game, { start, trouble, resume, learning: !match && query.has("learn") });
  }

  function load(fetchMatch) {
    const again = () => enqueue(() => load(fetchMatch));
    const orCatchUp = (error) =>
      error.status === OUT_OF_DATE ? get(path()) : Promise.reject(error);
    const fail = ({ status, message }) => {
      if (status === GONE) match = null;
      if (match) draw(retryable(message, again));
      else if (status) setUp(message);
      else redraw(root, failure(message, again));
    };
    if (!match) redraw(root, working("Dealing"));
    return fetchMatch().catch(orCatchUp).then(show, fail);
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

  /** A move cannot be taken back, so a tap counts only for the question that was on show. */
  function choose(option) {
    const seen = match;
    const request = { step: seen.step, option };
    const play = () => load(() => post(`${path()}/moves`, request));
    const playAnyway = () => enqueue(play);
    enqueue(async () => {
      if (seen !== match || document.querySelector("dialog[open]")) return;
      if (!recall("tutor") || !match.question) return play();
      const advice = await weigh().catch((error) => error);
      if (!root.isConnected) return;
      if (advice instanceof Error && advice.status !== OUT_OF_DATE)
        return couldNotCheck(advice.message, () => choose(option), playAnyway);
      return advice?.options?.[option]?.blunder ? warn(advice, option, playAnyway) : play();
    });
  }

  async function askForHint() {
    if (hint || !match?.question) return;
    const asked = match;
    let trouble;
    hint = "coming";
    draw();
    const reply = await weigh().catch((error) => void (trouble = error.message));
    if (asked !== match) return;
    hint = reply;
    if (root.querySelector(".practice")) draw(trouble && retryable(trouble, askForHint));
    if (hint) announce([hint.verdict, ...hint.why].join(" "));
  }

  function setTutor(on) {
    keep("tutor", on);
    draw();
  }

  function draw(trouble) {
    const hintInTurn = () => enqueue(() => void askForHint());
    const actions = { choose, hint: hintInTurn, newMatch: () => setUp(), setTutor };
    redraw(root, screen(game, match, { hint, trouble, tutor: Boolean(recall("tutor")) }, actions));
    if (root.isConnected) fitOnScreen(root);
  }
}
