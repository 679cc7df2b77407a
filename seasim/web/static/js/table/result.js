// How a round came out: each hand, where its points came from, and what counted.

import { spaced } from "../cards.js";
import { h, sentence } from "../dom.js";
import { holding } from "./board.js";

export function roundResult({ headline, explanation, rows }, { seats, target }) {
  const player = (row, seat) =>
    h(
      "div.scored",
      { role: "group", "aria-label": row.name },
      h(
        "div.row.spread",
        h("b", sentence(row.name)),
        h("span", h("b.gain", `+${row.scored}`), ` makes ${row.total} of ${target}`),
      ),
      row.breakdown && holding(seats[seat]),
      row.card_points !== null && [
        part("Card points", row.card_points, row.points_count, sources(row.breakdown ?? {})),
        row.colour_bonus !== null && part("Colour bonus", row.colour_bonus, row.bonus_counts),
      ],
    );
  return [
    h("h2", sentence(headline)),
    explanation && h("p", sentence(explanation)),
    rows.map(player),
  ];
}

function sources(breakdown) {
  const each = Object.entries(breakdown).map(([source, points]) => `${spaced(source)} ${points}`);
  return each.length > 0 && ` (${each.join(", ")})`;
}

function part(name, points, counts, detail) {
  return h(
    counts ? "p.part" : "p.part.note",
    `${name}: `,
    h("b", points),
    detail,
    !counts && ", not scored",
  );
}
