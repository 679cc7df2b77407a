// The whole deck, laid out to be tapped.

import { card, cardWords } from "./cards.js";
import { h } from "./dom.js";
import { toolbar } from "./keys.js";

/** `placed` lists the copies that are elsewhere. `counted` shows how many those are. */
export function deck(game, { expansions, placed, counted = false, verb, pick, refuse }) {
  const tile = ({ name, copies }) => {
    const used = placed.filter((other) => other === name).length;
    const button = card(name, {
      "aria-label": `${verb} ${cardWords(name)}`,
      "aria-disabled": used >= copies,
      "data-key": name,
      "data-plays": refuse && name,
      onclick: () => (used < copies ? pick(name) : refuse?.(name)),
    });
    return h("span.tile", button, counted && used > 0 && h("span.used", used));
  };
  const rows = game.deck.filter(([{ expansion }]) => !expansion || expansions.includes(expansion));
  return toolbar(
    "div.deck",
    "The deck",
    rows.map((row) => h("div", row.map(tile))),
  );
}
