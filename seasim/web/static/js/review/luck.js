// What the cards and the choices each did to the chance to win.

import { h, table } from "../dom.js";

const PARTS = { luck: "Luck of the cards", skill: "Own choices", rest: "Opponents, and the rest" };

function signed(change, round = Math.round) {
  const points = round(100 * change);
  return `${points > 0 ? "+" : points < 0 ? "−" : ""}${Math.abs(points)}`;
}

function moved(row, part) {
  const ends = row[`${part}_ci95`];
  const span = ends && `(${signed(ends[0], Math.floor)} to ${signed(ends[1], Math.ceil)})`;
  return [signed(row[part]), " ", ends && h("small", span)];
}

/** Bars from the middle: losses to the left, and gains to the right. */
export function luckAndSkill(review) {
  const most = Math.max(...Object.keys(PARTS).map((part) => Math.abs(review[part])), 0.1);
  const row = ([part, label]) => {
    const end = 0.5 + review[part] / most / 2;
    const ends = { "--from": Math.min(0.5, end), "--to": Math.max(0.5, end) };
    const track = h(`span.swing${end < 0.5 ? ".loss" : ""}`, ends);
    return h("li", h("span", label), h("span", moved(review, part)), track);
  };
  return h("ul.chances", { "aria-label": "Luck and skill" }, Object.entries(PARTS).map(row));
}

export function byRound(rounds) {
  const row = (one) => [one.round, moved(one, "luck"), moved(one, "skill")];
  return table(["Round", "Luck", "Choices"], rounds.map(row));
}
