// Practice: the server holds the match, and sends only what the player may see.

import { get, post } from "../api.js";
import { board } from "../board.js";
import { announce, h, problem, redraw, working } from "../dom.js";
import { keep, recall } from "../store.js";
import { prompt } from "./prompt.js";
import { showSetup } from "./setup.js";
import { about, news } from "./story.js";

const OUT_OF_DATE = 409;
const GONE = 404;
const GAP = 6;

export function showPractice(root, { game, query, remember, signal }) {
  let match = null;
  let hint = null;
  let busy = false;
  const path = () => `matches/${match.id}`;

  addEventListener("keydown", pressKey, { signal });

  const id = query.get("match") ?? recall("match");
  if (id) load(() => get(`matches/${encodeURIComponent(id)}`));
  else setUp();

  function setUp(trouble) {
    const start = (choices) => load(() => post("matches", { ...choices, replaces: match?.id }));
    showSetup(root, game, { start, trouble, resume: match && !match.over && (() => draw()) });
  }

  async function load(fetchMatch) {
    if (busy) return;
    busy = root.ariaBusy = true;
    if (!match) redraw(root, working("Dealing"));
    try {
      match = await fetchMatch().catch((error) => {
        if (error.status === OUT_OF_DATE) return get(path()); // another tab has moved
        throw error;
      });
      hint = null;
      keepMatch();
      draw();
      announce([...match.news, match.over ?? match.result?.headline ?? match.question].join(" "));
    } catch (error) {
      if (error.status === GONE) {
        match = null;
        keepMatch();
      }
      if (match) draw(error.message);
      else setUp(error.message);
    } finally {
      busy = root.ariaBusy = false;
    }
  }

  function keepMatch() {
    keep("match", match?.id ?? null);
    remember(match && `match=${match.id}`);
  }

  function choose(option) {
    load(() => post(`${path()}/moves`, { step: match.step, option }));
  }

  async function askForHint() {
    if (hint) return;
    const asked = match;
    let trouble;
    hint = "coming";
    draw();
    const reply = await post(`${path()}/hint`).catch((error) => void (trouble = error.message));
    if (asked !== match) return;
    hint = reply;
    if (!root.querySelector(".practice")) return;
    draw(trouble);
    if (hint) announce(hint.verdict);
  }

  function pressKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (/^[1-9]$/.test(event.key)) root.querySelectorAll(".option")[event.key - 1]?.click();
    if (event.key === "h") root.querySelector('[data-key="hint"]')?.click();
  }

  function draw(trouble) {
    const places = match.options.filter(({ place }) => place);
    const taps = Object.fromEntries(places.map(({ place, key }) => [place, () => choose(key)]));
    const actions = { choose, hint: askForHint, newMatch: () => setUp() };
    const asking = [trouble && problem(trouble), prompt(game, match, hint, actions)];
    const play = h(
      "div.play",
      board(game, match, taps),
      h("section.panel.stack.prompt", { "aria-label": "Your move" }, asking),
      news(match),
    );
    redraw(root, h("div.practice", play, about(match, actions.newMatch)));
    uncoverHand();
  }

  /** On a phone the prompt lies over the table: scroll, so that it hides nothing of one's own. */
  function uncoverHand() {
    const cover = root.querySelector(".prompt");
    if (!root.isConnected || getComputedStyle(cover).position !== "sticky") return;
    scrollBy(0, cover.parentElement.getBoundingClientRect().bottom + GAP - innerHeight);
  }
}
