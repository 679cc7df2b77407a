// What has happened in a match, in words.

import { h } from "../dom.js";

const lines = (list) =>
  h(
    "ol.lines",
    list.map((line) => h("li", line)),
  );

export function news(match) {
  return h("section.panel.news", { "aria-label": "Latest moves" }, lines(match.news));
}

export function about(match, newMatch) {
  return h(
    "section.panel.stack",
    h(
      "div.row.spread",
      h("h2", `Round ${match.table.round}`),
      h("button.button", { onclick: newMatch }, "New match"),
    ),
    h("p.note", match.rules_text, ". An opponent’s card is face up if you know that they hold it."),
    match.log.length > 0 && h("details", h("summary", "All moves of this round"), lines(match.log)),
  );
}
