// How the user plays, over all their reviewed games.

import { bar, tenths } from "../chances.js";
import { counted, folded, h, sentence } from "../dom.js";
import { luckAndSkill } from "../review/luck.js";
import { reviewAddress } from "./list.js";

export function progress({ games, review, findings, luck, kinds }) {
  if (!review)
    return h("p.note", "Review some games to see your trend, and the habits that cost you most.");
  const number = (place) => review.matches[place - 1].game;
  const span = ({ first, last }) =>
    first < last ? `Games ${number(first)} to ${number(last)}` : `Game ${number(last)}`;
  const ofKind = (row) => [kinds[row.decision], row.loss_per_match, row.loss_per_match_ci95];
  return [
    h("p", h("b", findings[0])),
    review.habits.length > 0 && [
      h("h3", "The habits that cost most"),
      h(
        "ol.stack.habits",
        review.habits.map((found) => habit(found, games)),
      ),
    ],
    review.trend.length > 1 && [
      h("h3", "The trend: points lost per decision"),
      losses(
        review.trend.map((period) => [span(period), period.error_rate, period.error_rate_ci95]),
        2,
      ),
    ],
    h("h3", "Luck and skill: points per game"),
    h("p", `${luck}.`),
    luckAndSkill(review),
    h(
      "div.folds",
      folded("Points lost per game, by decision", losses(review.by_kind.map(ofKind), 1)),
      folded(
        "More findings",
        findings.slice(1).map((words) => h("p.note", words)),
      ),
    ),
    h(
      "p.note",
      "A point is a percentage point of your chance to win the match, and brackets give 95% intervals.",
    ),
  ];
}

function habit({ habit: words, times, cost, cost_ci95: [low, high], examples }, games) {
  const example = ({ game, choice }) =>
    h(
      "a.link",
      { href: `${reviewAddress(games[game - 1])}&decision=${choice.number}` },
      `Game ${game}, round ${choice.round}: −${tenths(choice.loss)}`,
    );
  return h(
    "li",
    h("b", sentence(words)),
    h(
      "p",
      `${counted(times, "time")}, costing ${tenths(cost)} points (${tenths(low)} to ${tenths(high)})`,
    ),
    h("div.helps", examples.map(example)),
    h("a.button", { href: `#train?${new URLSearchParams({ habit: words })}` }, "Practise this"),
  );
}

/** Rows of a label, a loss and its interval, as bars on one scale. */
function losses(rows, digits) {
  const most = Math.max(...rows.map(([, loss, ends]) => ends?.[1] ?? loss), Number.MIN_VALUE);
  const points = (loss) => (100 * loss).toFixed(digits);
  const row = ([label, loss, ends]) => {
    const figure = [points(loss), " ", ends && h("small", `(${ends.map(points).join(" to ")})`)];
    const shares = [loss, ...(ends ?? [loss, loss])].map((value) => Math.max(0, value / most));
    return h("li", bar(label, figure, shares));
  };
  return h("ol.chances", rows.map(row));
}
