// A finished review: the findings, the graph, and the decisions with the costliest first.

import { counted, h } from "../dom.js";
import { decision, isError } from "./decisions.js";
import { graph } from "./graph.js";

export function report(game, { review, headline, findings, positions }) {
  const list = (rows) =>
    h(
      "div.decisions",
      rows.map((row) => decision(game, row, positions[row.number - 1])),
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
        h("p.note", findings.slice(1).join(" ")),
      ),
      graph(review, open),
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
