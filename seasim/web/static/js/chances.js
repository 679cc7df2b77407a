// Showing chances, always with their intervals.

import { h, sentence } from "./dom.js";

export const tenths = (rate) => (100 * rate).toFixed(1);
export const percent = (rate) => `${tenths(rate)}%`;
export const interval = (ends) => (ends ? `(${tenths(ends[0])} to ${tenths(ends[1])})` : "");

/** A bar for each option. They come by key, the best first. */
export function chances(options, played) {
  const bars = Object.entries(options).map(([key, option], rank) =>
    bar(option, rank, key === played),
  );
  return [h("h3", "Chance to win the match"), h("ol.chances", bars)];
}

export function reasons(sentences) {
  return (
    sentences?.length > 0 &&
    h(
      "ul.reasons",
      { "aria-label": "Why" },
      sentences.map((text) => h("li", text)),
    )
  );
}

function bar({ label, win_probability: chance, ci95 }, rank, played) {
  const [low, high] = ci95 ?? [chance, chance];
  return h(
    rank ? "li" : "li.best",
    h("span", sentence(label), " ", played && h("span.tag", "played")),
    h("span", percent(chance), " ", h("small", interval(ci95))),
    h("span.track", { "--chance": chance, "--low": low, "--high": high }),
  );
}
