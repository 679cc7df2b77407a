// The address after "#" names a view and holds its state: "#advice?hand=crab:yellow".

import { showAdvice } from "./advice/view.js";
import { get } from "./api.js";
import { h, problem, redraw, sentence } from "./dom.js";
import { showPractice } from "./practice/view.js";
import { showReview } from "./review/view.js";

const VIEWS = new Map([
  ["advice", showAdvice],
  ["practice", showPractice],
  ["review", showReview],
]);
const main = document.querySelector("main");
const linkTo = (view) => document.querySelector(`nav a[data-view="${view}"]`);

let visit = new AbortController();

function route(game) {
  visit.abort();
  visit = new AbortController();
  const [name, query] = location.hash.slice(1).split("?");
  const view = VIEWS.has(name) ? name : "advice";
  for (const other of VIEWS.keys()) linkTo(other).ariaCurrent = other === view ? "page" : null;
  document.title = `${sentence(view)} · seasim`;

  // A view that has been left may still get an answer: it then draws on a root that is gone.
  const root = h("div");
  redraw(main, root);
  scrollTo(0, 0);
  const remember = (state) => {
    if (!root.isConnected) return;
    linkTo(view).hash = state ? `${view}?${state}` : view;
    history.replaceState(null, "", linkTo(view).hash);
  };
  remember(query);
  VIEWS.get(view)(root, {
    game,
    query: new URLSearchParams(query),
    remember,
    signal: visit.signal,
  });
}

try {
  const game = await get("game");
  addEventListener("hashchange", () => route(game));
  route(game);
} catch (error) {
  redraw(main, problem(error.message));
}
