// Showing chances, always with their intervals.

import { h, sentence } from "./dom.js";

export const tenths = (rate) => (100 * rate).toFixed(1);
export const percent = (rate) => `${tenths(rate)}%`;
export const interval = (ends) => (ends ? `(${tenths(ends[0])} to ${tenths(ends[1])})` : "");

/** Rounding never makes a certainty of what was not one. */
export function roughly(rate) {
  if (rate > 0 && rate < 0.005) return "<1%";
  return rate >= 0.995 && rate < 1 ? ">99%" : `${Math.round(100 * rate)}%`;
}

/** In whole numbers, for a table. The interval is rounded outwards. */
export function estimate(rate, ends) {
  const span = ends && `(${Math.floor(100 * ends[0])} to ${Math.ceil(100 * ends[1])})`;
  return [roughly(rate), ends && h("small", span)];
}

/** A bar for each option. They come by key, the best first. */
export function chances(options, played) {
  const row = ([key, { label, win_probability: chance, ci95 }], rank) =>
    h(
      rank ? "li" : "li.best",
      bar(
        [sentence(label), " ", key === played && h("span.tag", "played")],
        [percent(chance), " ", h("small", interval(ci95))],
        [chance, ...(ci95 ?? [chance, chance])],
      ),
    );
  return [h("h3", "Chance to win the match"), h("ol.chances", Object.entries(options).map(row))];
}

/** Its length, and the ends of its whisker, are shares of the width. */
export function bar(label, figure, [length, low, high]) {
  const track = h("span.track", { "--chance": length, "--low": low, "--high": high });
  return [h("span", label), h("span", figure), track];
}

export function reasons(sentences) {
  const items = sentences?.map((text) => h("li", text));
  return items?.length > 0 && h("ul.reasons", { "aria-label": "Why" }, items);
}
