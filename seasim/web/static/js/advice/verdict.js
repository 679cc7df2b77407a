// The points of the tapped cards, and the advice.

import { spaced } from "../cards.js";
import { chances, interval, percent } from "../chances.js";
import { counted, h, sentence } from "../dom.js";
import { callHelp } from "../learn/help.js";

const LONGEST_HEADLINE = 30;

export function pointsLine({ points, colour_bonus: bonus }) {
  return [
    points !== null && h("strong", counted(points, "point")),
    bonus !== null && h("span.note", ` · colour bonus ${bonus}`),
  ];
}

export function breakdown(score) {
  const parts = Object.entries(score.breakdown).map(
    ([source, points]) => `${sentence(spaced(source))}: ${points}`,
  );
  return parts.length > 0 && h("p.note", parts.join(" · "));
}

export function headline({ best, options, too_close: close }) {
  if (!best) return "Too rare to judge";
  const name = (key) => options[key].label.replace("call ", "");
  if (!close.length) return sentence(options[best].label);
  const either = `${name(best)} or ${name(close[0])}`;
  return close.length > 1 || either.length > LONGEST_HEADLINE ? "A close choice" : sentence(either);
}

export function verdict(advice, lookCloser) {
  const bet = advice.options["last-chance"];
  return [
    h("h2.headline", headline(advice)),
    h("p", advice.verdict),
    advice.best && chances(advice.options),
    bet?.bet_won != null &&
      h(
        "p.bet",
        h("strong", percent(bet.bet_won)),
        h(
          "span",
          "is the chance that a LAST CHANCE bet holds ",
          h("small.note", interval(bet.bet_won_ci95)),
        ),
      ),
    advice.decision === "call" && callHelp(),
    lookCloser &&
      advice.too_close.length > 0 &&
      h("button.button", { onclick: lookCloser }, "Think longer"),
    h(
      "details",
      h("summary", "What this assumes"),
      h(
        "div.stack.note",
        advice.assumptions.map((words) => h("p", words)),
        h("p", "Brackets give 95% intervals. In a terminal: ", h("code", advice.command)),
      ),
    ),
  ];
}
