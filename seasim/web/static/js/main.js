// The address after "#" names a view and holds its state: "#advice?hand=crab:yellow".

import { showAdvice } from "./advice/view.js";
import { get } from "./api.js";
import { failure, h, redraw } from "./dom.js";
import { showFollowing } from "./follow/view.js";
import { showGames } from "./games/view.js";
import { explainTappedCards } from "./learn/help.js";
import { showRules, welcome } from "./learn/view.js";
import { showPractice } from "./practice/view.js";
import { showReview } from "./review/view.js";
import { showTraining } from "./train/view.js";

const VIEWS = new Map([
  ["advice", showAdvice],
  ["follow", showFollowing],
  ["practice", showPractice],
  ["games", showGames],
  ["review", showReview],
  ["train", showTraining],
  ["rules", showRules],
]);
const main = document.querySelector("main");
const links = [...document.querySelectorAll("nav a")];

let visit = new AbortController();
const left = new Map(); // how each view was left, for coming back to it by its link

function route(game) {
  visit.abort();
  visit = new AbortController();
  const [name, query = ""] = location.hash.slice(1).split("?");
  const view = VIEWS.has(name) ? name : "advice";
  const link = links.find(({ dataset }) => dataset.views.split(" ").includes(view));
  for (const other of links) other.ariaCurrent = other === link ? "page" : null;
  document.title = `${link.textContent} · seasim`;

  // A view that has been left may still get an answer: it then draws on a root that is gone.
  const root = h("div");
  redraw(main, !name && welcome(), root);
  scrollTo(0, 0);
  const remember = (query, state = null) => {
    if (!root.isConnected) return;
    const address = query ? `#${view}?${query}` : `#${view}`;
    if (state) link.hash = address; // other views find their state on the server
    left.set(view, { query, state });
    history.replaceState(state, "", address);
  };
  const state = history.state ?? (left.get(view)?.query === query ? left.get(view).state : null);
  const context = { game, query: new URLSearchParams(query), state, remember };
  VIEWS.get(view)(root, { ...context, signal: visit.signal });
}

async function start() {
  try {
    const game = await get("game");
    addEventListener("hashchange", () => route(game));
    explainTappedCards(main, game);
    route(game);
  } catch (error) {
    redraw(main, failure(error.message, start));
  }
}

start();
