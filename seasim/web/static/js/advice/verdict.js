// The points of the tapped cards, and the advice.

import { spaced } from "../cards.js";
import { chances, estimate, interval, percent, reasons, roughly } from "../chances.js";
import { counted, folded, h, sentence, table } from "../dom.js";
import { holdings, laterFlip, outcomes } from "../explanation.js";
import { callHelp } from "../learn/help.js";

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

export function verdict(game, advice, lookCloser, findFlip) {
  const { options, assumed_score: score, players } = advice;
  const rivals = [1, 2, 3].map((seat) => (players > 2 ? `opponent ${seat}` : "the opponent"));
  return [
    h("h2.headline", advice.headline),
    advice.keeps_either && h("p", "The two cards are the same, so keep one of them."),
    advice.rough && h("p.problem", h("b", "A rough answer: "), "play hardly ever comes near this."),
    advice.too_close.length > 0 && h("p", "The best options are too close to separate."),
    chances(options),
    bet(options["last-chance"], advice.if_scored),
    score &&
      h(
        "p.note",
        `Without everyone's total, this is an average over match scores, with yours about ${Math.round(score.totals[0])}.`,
      ),
    lookCloser &&
      advice.too_close.length > 0 &&
      h("button.button", { onclick: lookCloser }, "Think longer"),
    h("h3", "Why"),
    reasons(advice.why),
    advice.may_flip && laterFlip(findFlip()),
    h(
      "div.folds",
      outcomes(options, !score),
      holdings(advice.opponent_holds, rivals),
      styles(advice),
      whatIf(advice),
      folded(
        "What this assumes",
        advice.assumptions.map((words) => h("p.note", words)),
        h("p.note", "Brackets give 95% intervals. In a terminal: ", h("code", advice.command)),
      ),
    ),
    advice.decision === "call" && callHelp(game),
  ];
}

function bet(option, ifScored) {
  if (option?.bet_won == null) return null;
  const ends = h("small.note", interval(option.bet_won_ci95));
  return h(
    "p.bet",
    h("strong", percent(option.bet_won)),
    h("span", "is the chance that a LAST CHANCE bet holds ", ends, ifScored),
  );
}

function styles({ across_styles: across, styles_text: text, options, best }) {
  if (!across) return null;
  const span = [...new Set(across.win_probability_range.map(roughly))].join(" to ");
  const row = ({ style, win_probability: chance, ci95, changes, label }) => [
    [sentence(style), changes && h("small.better", `Better: ${label}`)],
    estimate(chance, ci95),
  ];
  return folded(
    ["By their style: ", across.best_changes ? "the answer changes" : span],
    h("p", text),
    table([`If you ${options[best].label}`, "You win"], across.styles.map(row)),
  );
}

function whatIf({ what_if: cases, calls }) {
  const row = ({ case: words, best, too_close: close }) => [
    sentence(words),
    close.length ? "A close choice" : sentence(calls[best]),
  ];
  const rows = cases.filter(({ thin }) => !thin).map(row);
  return rows.length > 1 && folded("What you left out", table(["If", "Best"], rows));
}
