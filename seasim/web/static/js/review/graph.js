// The chance to win over a match, with the errors marked on it.

import { percent } from "../chances.js";
import { h, svg } from "../dom.js";

const MOST_ROUND_LABELS = 12;
const RADII = { blunder: 7, mistake: 5, slip: 3 };

/** Places are percentages, so that it fills any width while its text keeps its size. */
export function graph(review, open) {
  const rows = review.decisions.toSorted((one, other) => one.number - other.number);
  const x = (row) => (100 * (row.number - 1)) / Math.max(1, rows.length - 1);
  const y = (chance) => 100 * (1 - chance);
  const along = (chance) => rows.map((row) => `${x(row)},${y(chance(row))}`);
  const band = [...along((row) => row.ci95[1]), ...along((row) => row.ci95[0]).reverse()];
  const starts = rows.filter((row, at) => row.round !== rows[at - 1]?.round);
  const every = Math.ceil(starts.length / MOST_ROUND_LABELS);

  const level = (chance) => [
    svg("line", { x1: 0, x2: "100%", y1: `${y(chance)}%`, y2: `${y(chance)}%` }),
    svg("text", { x: -8, y: `${y(chance)}%`, dy: 4, "text-anchor": "end" }, `${100 * chance}%`),
  ];
  const round = (row, at) => [
    svg("line", { x1: `${x(row)}%`, x2: `${x(row)}%`, y1: 0, y2: "100%" }),
    at % every === 0 && svg("text", { x: `${x(row)}%`, y: "100%", dx: 2, dy: 16 }, row.round),
  ];
  const mark = (row) =>
    svg(
      `circle.${row.verdict}`,
      {
        cx: `${x(row)}%`,
        cy: `${y(row.win_probability)}%`,
        r: RADII[row.verdict],
        onclick: () => open(row),
      },
      svg("title", `Round ${row.round}: a ${row.verdict} that lost ${percent(row.loss)}`),
    );
  const inWords = starts
    .map((row) => `round ${row.round}, ${percent(row.win_probability)}`)
    .join("; ");

  return h(
    "figure.graph",
    svg(
      "svg",
      { role: "img", "aria-label": `Chance to win as each round began: ${inWords}` },
      [0, 0.25, 0.5, 0.75, 1].map(level),
      starts.map(round),
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
        svg("polygon", { points: band.join(" ") }),
        svg("polyline", { points: along((row) => row.win_probability).join(" ") }),
      ),
      rows
        .filter((row) => row.verdict in RADII)
        .reverse()
        .map(mark),
    ),
    h(
      "figcaption.note",
      "Chance to win the match, round by round. ",
      Object.keys(RADII).map((verdict) => h(`span.key.${verdict}`, verdict)),
    ),
  );
}
