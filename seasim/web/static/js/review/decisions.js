// The decisions of a review. Each opens to show the table as it was, and what each option was worth.

import { board } from "../board.js";
import { chances, interval, percent } from "../chances.js";
import { h, sentence } from "../dom.js";

const VERDICTS = { close: "within noise", best: "best" };
export const isError = (row) => !(row.verdict in VERDICTS);

export function decision(game, row, position) {
  const words = (key) => row.options[key].label;
  const item = h(
    "details.decision",
    { id: `decision-${row.number}` },
    h(
      "summary",
      h(
        "span.cost",
        h("b", row.loss ? `−${percent(row.loss)}` : "0"),
        h(`span.verdict.${row.verdict}`, VERDICTS[row.verdict] ?? row.verdict),
      ),
      h(
        "span.what",
        h("span.note", `Round ${row.round}, move ${row.move}`),
        h("span", sentence(words(row.played))),
        isError(row) && h("span.better", `Better: ${words(row.best)}`),
      ),
    ),
  );
  const loss =
    row.loss > 0 && h("p.note", `Win chance lost: ${percent(row.loss)} ${interval(row.loss_ci95)}`);
  const fill = () =>
    item.append(
      h(
        "div.inside",
        board(game, position),
        h("div.stack", h("h3", "Chance to win the match"), chances(row.options, row.played), loss),
      ),
    );
  item.addEventListener("toggle", fill, { once: true });
  return item;
}
