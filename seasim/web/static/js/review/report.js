// A finished review: the findings, the graph, and the decisions with the costliest first.

import { counted, folded, h } from "../dom.js";
import { decision, isError } from "./decisions.js";
import { graph } from "./graph.js";
import { byRound, luckAndSkill } from "./luck.js";

export function report(game, { review, headline, findings, luck, positions }, lookCloser) {
  const list = (rows) =>
    h(
      "div.decisions",
      rows.map((row) => decision(game, row, positions[row.number - 1], lookCloser)),
    );
  const errors = review.decisions.filter(isError);
  const others = review.decisions.filter((row) => !isError(row));
  return [
    h(
      "section.panel.overview",
      h(
        "div.stack",
        h("h2", headline),
        h("p", h("b", findings[0])),
        graph(review, open),
      ),
      h(
        "div.stack",
        h("h2", luck),
        h("p.note", "Percentage points by which each moved the chance to win the match:"),
        luckAndSkill(review),
        h(
          "div.folds",
          folded("Round by round", byRound(review.rounds)),
          folded(
            "The error rate, and how it was judged",
            findings.slice(1).map((words) => h("p.note", words)),
          ),
        ),
      ),
    ),
    h(
      "section.panel.stack",
      h("h2", "Decisions, the costliest first"),
      errors.length > 0 && list(errors),
      others.length > 0 &&
        h(
          "details",
          { open: !errors.length },
          h("summary", `${counted(others.length, "decision")} with no clear loss`),
          list(others),
        ),
      h(
        "p.note",
        "Brackets give 95% intervals. In a terminal, on the exported file: ",
        h("code", review.command),
      ),
    ),
  ];
}

export function open({ number }) {
  const item = document.getElementById(`decision-${number}`);
  if (!item) return;
  item.parentElement.closest("details")?.setAttribute("open", "");
  item.open = true;
  item.scrollIntoView({ behavior: "smooth" });
  item.querySelector("summary").focus({ preventScroll: true });
}
