// The rules, in pieces that can be shown wherever they are needed.

import { card, spaced } from "../cards.js";
import { h, sentence } from "../dom.js";

export const CALLS = {
  continue: "The round goes on.",
  stop: "The round ends now, and everyone scores their card points.",
  "last-chance": "Bet that after one more go each, nobody has more points than you.",
};

const terms = (pairs) =>
  h(
    "dl.terms",
    pairs.map(([term, meaning]) => [h("dt", term), h("dd", meaning)]),
  );

export function cardLessons(game, kinds) {
  const example = (kind) => game.deck.flat().find(({ name }) => name.startsWith(`${kind}:`));
  const copies = (kind) =>
    game.deck
      .flat()
      .filter(({ name }) => name.startsWith(`${kind}:`))
      .reduce((sum, { copies }) => sum + copies, 0);
  const lesson = (kind) =>
    h(
      "li",
      card(example(kind).name, { "aria-hidden": true }),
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

export function goLesson() {
  return terms([
    [
      "1. Take a card",
      "Take the top card of a pile. Or draw two from the deck, keep one, and discard the other on either pile.",
    ],
    [
      "2. Lay duos, if you like",
      "A duo is a pair that scores 1 point, laid or not. Laying it gives its effect, and keeps it safe from thieves.",
    ],
    [
      "3. Call, or play on",
      "With 7 card points or more, in your hand and laid together, you may end the round.",
    ],
  ]);
}

export function callLesson() {
  return terms([
    ["STOP", CALLS.stop],
    ["LAST CHANCE", `${CALLS["last-chance"]} You show your hand, and it cannot be stolen from.`],
    [
      "If the bet holds",
      "You score your card points and your colour bonus. The others score only their colour bonus.",
    ],
    ["If the bet fails", "You score only your colour bonus. The others score their card points."],
    ["Colour bonus", "1 point for each card of your commonest colour."],
    ["If nobody calls", "When the deck runs out, the round ends and nobody scores."],
  ]);
}

export function eventLessons(game) {
  return terms(Object.entries(game.events).map(([name, text]) => [sentence(spaced(name)), text]));
}
