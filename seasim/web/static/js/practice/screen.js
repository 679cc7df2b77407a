// What a practice match looks like: a decision, the end of a round, or the end.

import { kindOf } from "../cards.js";
import { toggle } from "../controls.js";
import { folded, h, problem, sentence, working } from "../dom.js";
import { callHelp, cardHelp, goHelp } from "../learn/help.js";
import { board, remembered } from "../table/board.js";
import { hintPanel } from "../table/hint.js";
import { optionButtons, places } from "../table/options.js";
import { roundResult } from "../table/result.js";

/** `hint` is null, "coming", or the hint. */
export function screen(game, match, { hint, trouble, tutor }, actions) {
  const alert = trouble && problem(trouble);
  if (match.result) {
    const result = h(
      "section.panel.stack.result",
      { "aria-label": "The result" },
      ending(match, alert, actions),
    );
    return h("div.practice", result, news(match), about(game, match, tutor, actions));
  }
  const prompt = h(
    "section.panel.stack.prompt",
    { "aria-label": "Your move" },
    alert,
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
  const play = h(
    "div.play",
    board(game, match, places(match.options, actions.choose)),
    prompt,
    news(match),
  );
  return h("div.practice", play, about(game, match, tutor, actions));
}

function ending(match, alert, { choose, newMatch }) {
  const next = {
    onclick: () => choose(match.options[0].key),
    "data-landing": true,
    "data-plays": true,
  };
  return [
    match.over && h("h2.headline", sentence(match.over)),
    roundResult(match.result, match.table),
    alert,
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

function news({ goes, table }) {
  const go = ({ seat, text }, at) =>
    h(
      seat === table.seat && at === 0 && goes.length > 1 ? "li.earlier" : "li",
      seat !== null && h("b", `${sentence(table.seats[seat].name)} `),
      text,
    );
  return (
    goes.length > 0 &&
    h("section.panel.news", { "aria-label": "Latest moves" }, h("ol.lines", goes.map(go)))
  );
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
      ". An opponent's card is face up if you know that they hold it. Tap any card to see what it does.",
    ),
    h("div.helps", goHelp(), cardHelp(game, kinds), callHelp()),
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
            { href: `api/matches/${match.id}/record`, download: true },
            "Download the record",
          )
        : match.step > 0 && h("a.button", { href: `#review?match=${match.id}` }, "Review so far"),
    ),
  );
}
