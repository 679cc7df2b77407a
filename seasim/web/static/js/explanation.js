// What lies behind a ranking, alike in advice, hints and review.

import { card } from "./cards.js";
import { estimate } from "./chances.js";
import { folded, h, sentence, table } from "./dom.js";

const MOST_OPTIONS = 3;
const MOST_KINDS = 5;
const WORTH_SHOWING = 0.005;
const NO_FLIP = "No small change that was tried gives another answer.";
const NO_SEARCH = "No changes could be tried in this position.";

export function flip(nearest) {
  return nearest && h("p.flip", h("b", "What would change it? "), nearest.sentence);
}

/** The search is slow, so it follows the answer. `search` promises that answer, with its flip. */
export function laterFlip(search) {
  const line = flip({ sentence: "Looking for the nearest change to the position…" });
  search
    .then(
      (answer) => answer.flip ?? { sentence: answer.changes_tried ? NO_FLIP : NO_SEARCH },
      () => ({ sentence: "The search did not finish." }),
    )
    .then((found) => line.replaceWith(flip(found)));
  return line;
}

/** Totals that were merely assumed would say little, so without them it is the round's score. */
export function outcomes(options, knowsTotals = true) {
  const row = ({ case: words, probability, probability_ci95: ends, ...rest }) => {
    const score = (knowsTotals ? rest.totals : rest.round_points).map(Math.round).join(" to ");
    return [
      [sentence(words), h("small", `${knowsTotals ? "Totals" : "Round"}: about ${score}`)],
      estimate(probability, ends),
      estimate(rest.win_probability, rest.ci95),
    ];
  };
  const cases = ({ label, outcomes: all }) =>
    table(
      [`If you ${label}`, "How often", "You then win"],
      all.filter(({ probability }) => probability >= WORTH_SHOWING).map(row),
    );
  return folded("What may happen", Object.values(options).slice(0, MOST_OPTIONS).map(cases));
}

/** `names` are the opponents', in turn order. */
export function holdings(rows, names) {
  const kind = ({ kind, probability, ci95 }) => h("li", card(kind), estimate(probability, ci95));
  const hand = (name, at) => {
    const likeliest = rows.filter(({ opponent }) => opponent === at + 1).slice(0, MOST_KINDS);
    const caption = h("p.note", `The chance of one or more in ${name}'s hand:`);
    return likeliest.length > 0 && [caption, h("ul.held", likeliest.map(kind))];
  };
  return rows.length > 0 && folded("What they probably hold", names.map(hand));
}

/** For a hint, whose opponents' styles are inferred from the game so far. */
export function background({ options, opponent_holds: held, opponents, styles_text: styles }) {
  return h(
    "div.folds",
    outcomes(options),
    holdings(held, opponents),
    folded("Their style", h("p", styles)),
  );
}
