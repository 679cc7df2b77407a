// What the match is waiting for: a decision, the next round, or nothing more.

import { cards } from "../cards.js";
import { chances } from "../chances.js";
import { h, sentence, working } from "../dom.js";

export function prompt(game, match, hint, actions) {
  if (match.over) return ending(match, actions);
  if (match.result) {
    const onclick = () => actions.choose(match.options[0].key);
    return [
      result(match),
      h("button.button.primary", { onclick, "data-landing": true }, "Next round"),
    ];
  }
  return [
    match.warning && h("p.tag.alert", sentence(match.warning)),
    h(
      "div.ask",
      h("h2", match.question),
      h("button.button", { onclick: actions.hint, "data-key": "hint" }, "Hint"),
    ),
    h(
      "div.options",
      { role: "group", "aria-label": match.question },
      match.options.map((option, at) => optionButton(game, option, at, hint, actions.choose)),
    ),
    hint === "coming" && working("Thinking"),
    hint?.options && h("div.stack.hint", h("p", hint.verdict), chances(hint.options)),
  ];
}

function optionButton(
  game,
  { key, label, description, effect, event, cards: shown },
  at,
  hint,
  choose,
) {
  const advised = hint?.best === key;
  return h(
    advised ? "button.button.option.advised" : "button.button.option",
    {
      onclick: () => choose(key),
      "aria-label": description,
      "data-landing": at === 0,
      "aria-keyshortcuts": at < 9 ? at + 1 : null,
    },
    shown.length > 0 && h("span.duo", { "aria-hidden": true }, cards(shown)),
    h("span", sentence(label), h("small", effect ?? game.events[event])),
    at < 9 && h("kbd", { "aria-hidden": true }, at + 1),
  );
}

function result({ result: { headline, rows } }) {
  const heading = (words) => h("th", { scope: "col" }, words);
  const row = ({ name, card_points: points, scored, total }) =>
    h(
      "tr",
      h("th", { scope: "row" }, sentence(name)),
      [points ?? "–", `+${scored}`, total].map((cell) => h("td", cell)),
    );
  return [
    h("p", sentence(headline)),
    h(
      "table.scores",
      h("thead", h("tr", ["Player", "Card points", "Scored", "Total"].map(heading))),
      h("tbody", rows.map(row)),
    ),
  ];
}

function ending(match, { newMatch }) {
  return [
    h("h2.headline", sentence(match.over)),
    result(match),
    h(
      "div.row.ending",
      h(
        "a.button.primary",
        { href: `#review?match=${match.id}`, "data-landing": true },
        "Review the match",
      ),
      h(
        "a.button",
        { href: `api/matches/${match.id}/record`, download: true },
        "Download the record",
      ),
      h("button.button", { onclick: newMatch }, "Play again"),
    ),
  ];
}
