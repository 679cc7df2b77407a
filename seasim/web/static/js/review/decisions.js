// The decisions of a review. Each opens to show the table as it was, and what to do instead.

import { chances, interval, percent, reasons } from "../chances.js";
import { h, problem, redraw, sentence, working } from "../dom.js";
import { background, flip } from "../explanation.js";
import { board, remembered } from "../table/board.js";

const VERDICTS = { close: "within noise", best: "best" };
export const isError = (row) => !(row.verdict in VERDICTS);

/** `lookCloser` fetches a hint on it. */
export function decision(game, row, position, lookCloser) {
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
  const table = () => h("div.stack", board(game, position), remembered(position.table));
  const more = h("div.stack");
  item.addEventListener("toggle", fill, { once: true });
  return item;

  function fill() {
    item.append(h("div.inside", table(), h("div.stack", judgement(row), more)));
    explain();
  }

  async function explain() {
    redraw(more, working("Looking closer"));
    try {
      const hint = await lookCloser(row);
      const options = Object.fromEntries([row.best, row.played].map((k) => [k, hint.options[k]]));
      redraw(more, hint.best === row.best && flip(hint.flip), background({ ...hint, options }));
    } catch ({ message }) {
      redraw(more, problem(message), h("button.button", { onclick: explain }, "Try again"));
    }
  }
}

export function judgement(row) {
  return [
    row.loss > 0 && [
      h(
        "p",
        h("b", `It ${isError(row) ? "is" : "may be"} better to ${row.options[row.best].label}.`),
      ),
      reasons(row.why),
    ],
    chances(row.options, row.played),
    row.loss > 0 && h("p.note", `Win chance lost: ${percent(row.loss)} ${interval(row.loss_ci95)}`),
  ];
}
