// How a round came out: the scores at a glance, then each hand and where its points came from.

import { spaced } from "../cards.js";
import { h, sentence, table } from "../dom.js";
import { holding } from "./board.js";

/** `latest` is any news of the moves that ended the round. */
export function roundResult(result, { seats, target }, latest) {
  const { headline, explanation, rows, shows_cards: showsCards } = result;
  const wasScored = "scored" in rows[0]; // not if the game was ended early
  const player = (row, seat) =>
    h(
      "div.scored",
      { role: "group", "aria-label": row.name },
      h("b", sentence(row.name)),
      holding(seats[seat]),
      row.card_points !== null && [
        part("Card points", row.card_points, row.points_count, sources(row.breakdown ?? {})),
        row.colour_bonus !== null && part("Colour bonus", row.colour_bonus, row.bonus_counts),
      ],
    );
  const score = ({ name, scored, total }, seat) => [
    [sentence(name), " ", seats[seat].notes.filter(isCall).map((call) => h("span.tag.alert", call))],
    ...(wasScored ? [h("b.gain", `+${scored}`)] : []),
    `${total} of ${target}`,
  ];
  return [
    h("h2", sentence(headline)),
    latest,
    h("div.scores", table(["Player", ...(wasScored ? ["Scored"] : []), "Total"], rows.map(score))),
    explanation && h("p", sentence(explanation)),
    showsCards && rows.map(player),
  ];
}

const isCall = (note) => ["STOP", "LAST CHANCE"].includes(note);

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
