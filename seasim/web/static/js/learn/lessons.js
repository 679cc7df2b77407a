// The rules, in pieces that can be shown wherever they are needed. The server words all figures.

import { card, cards, spaced } from "../cards.js";
import { h, sentence, table } from "../dom.js";

export const CALLS = {
  continue: "The round goes on.",
  stop: "The round ends now, and everyone scores their card points.",
  "last-chance": "Bet that after one more go each, nobody has more points than you.",
};

/** `lesson` maps each term to its meaning. */
export const terms = (lesson) =>
  h(
    "dl.terms",
    Object.entries(lesson).map(([term, meaning]) => [h("dt", term), h("dd", meaning)]),
  );

export function cardLessons(game, kinds) {
  const all = (kind) => game.deck.flat().filter(({ name }) => name.startsWith(`${kind}:`));
  const copies = (kind) => all(kind).reduce((sum, { copies }) => sum + copies, 0);
  const lesson = (kind) =>
    h(
      "li",
      card(all(kind)[0].name, { "aria-hidden": true }),
      h(
        "p",
        h("b", sentence(kind)),
        h("span.note", ` · ${copies(kind)} in the game`),
        h("br"),
        game.kinds[kind],
      ),
    );
  return h("ul.lessons", kinds.map(lesson));
}

export function workedExample({ hand, parts, conclusion }) {
  return [
    h("div.cards", cards(hand)),
    table(["Cards", "Points"], parts),
    h("p", conclusion),
  ];
}

export function eventLessons({ events }) {
  const named = Object.entries(events).map(([name, text]) => [sentence(spaced(name)), text]);
  return terms(Object.fromEntries(named));
}
