// What a practice match looks like: a decision, the end of a round, or the end.

import { kindOf } from "../cards.js";
import { toggle } from "../controls.js";
import { folded, h, sentence, working } from "../dom.js";
import { callHelp, cardHelp, goHelp } from "../learn/help.js";
import { board, remembered } from "../table/board.js";
import { hintPanel } from "../table/hint.js";
import { optionButtons } from "../table/options.js";
import { roundResult } from "../table/result.js";

/** `hint` is null, "coming", or the hint. `trouble` is the notice of a request that failed. */
export function screen(game, match, { hint, trouble, tutor }, actions) {
  if (match.result) {
    const result = h(
      "section.panel.stack.result",
      { "aria-label": "The result" },
      ending(match, trouble, actions),
    );
    return h("div.practice", result, about(game, match, tutor, actions));
  }
  const prompt = h(
    "section.panel.stack.prompt",
    { "aria-label": "Your move" },
    trouble,
    match.warning && h("p.tag.alert", sentence(match.warning)),
    h(
      "div.ask",
      h("h2", match.question),
      h("button.button", { onclick: actions.hint, "data-key": "hint" }, "Hint"),
    ),
    optionButtons(game, match, actions.choose, hint?.best),
    hint === "coming" && working("Thinking"),
    hint?.options && hintPanel(hint),
  );
  const play = h("div.play", board(game, match), prompt, news(match, "section.panel.news"));
  return h("div.practice", play, about(game, match, tutor, actions));
}

function ending(match, trouble, { choose, newMatch }) {
  const next = {
    onclick: () => choose(match.options[0].key),
    "data-landing": true,
    "data-plays": true,
  };
  const lastGoes = match.goes.filter(({ seat }) => seat !== match.table.seat);
  return [
    trouble,
    match.over && h("h2.headline", sentence(match.over)),
    roundResult(match.result, match.table, news({ ...match, goes: lastGoes }, "section.news")),
    h(
      "div.row.onward",
      match.over
        ? [
            h(
              "a.button.primary",
              { href: `#review?match=${match.id}`, "data-landing": true },
              "Review the match",
            ),
            h("button.button", { onclick: newMatch }, "Play again"),
          ]
        : h("button.button.primary", next, "Next round"),
    ),
  ];
}

function news({ goes, table }, selector) {
  const go = ({ seat, text }, at) =>
    h(
      seat === table.seat && at === 0 && goes.length > 1 ? "li.earlier" : "li",
      seat !== null && h("b", `${sentence(table.seats[seat].name)} `),
      text,
    );
  const lines = h("ol.lines", goes.map(go));
  return goes.length > 0 && h(selector, { "aria-label": "Latest moves" }, lines);
}

function about(game, match, tutor, { newMatch, setTutor }) {
  const { table, log } = match;
  const inSight = [
    ...table.piles.map(({ top }) => top),
    ...table.seats.flatMap((s) => [...s.hand, ...s.laid.flat()]),
    ...match.options.flatMap((option) => option.cards),
  ];
  const kinds = Object.keys(game.kinds).filter((kind) =>
    inSight.some((name) => name && kindOf(name) === kind),
  );
  const under = remembered(table);
  return h(
    "section.panel.stack.about",
    h("h2", `Round ${table.round}`),
    h(
      "p.note",
      match.rules_text,
      ". An opponent's card is face up if you know that they hold it. Tap any card on the table to see what it does.",
    ),
    h("div.helps", goHelp(game), cardHelp(game, kinds), callHelp(game)),
    h(
      "div.folds",
      under && folded("Cards under the piles", under),
      log.length > 0 &&
        folded(
          "All moves of this round",
          h(
            "ol.lines",
            log.map((line) => h("li", line)),
          ),
        ),
    ),
    h(
      "div.row",
      toggle("Tutor", tutor, setTutor),
      h("button.button", { onclick: newMatch }, "New match"),
      match.over
        ? h(
            "a.button",
            { href: `api/games/${match.id}/export`, download: true },
            "Download the record",
          )
        : match.step > 0 && h("a.button", { href: `#review?match=${match.id}` }, "Review so far"),
    ),
  );
}
