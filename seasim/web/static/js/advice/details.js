// The optional facts of a position. What is left out is sampled.

import { spaced } from "../cards.js";
import { count, expansionChoice, menu, playerCount } from "../controls.js";
import { h, sentence } from "../dom.js";
import { rivalName, rivals } from "./position.js";

/** `change` redraws the form; `type` leaves it, and the caret in it, alone. */
export function details(game, position, { change, type }) {
  const number = (label, key) => count(label, position[key], (value) => type({ [key]: value }));
  const choice = (label, key, choices, usual = "") =>
    menu(label, choices, position[key] ?? usual, (value) =>
      change({ [key]: value === usual ? null : value }),
    );
  const events = Object.keys(game.events).map((name) => [name, sentence(spaced(name))]);
  const strategies = game.quick_strategies.map((name) => [name, name]);
  return [
    h("h2", "The table"),
    h(
      "p.note",
      "All optional: the more you say, the closer the advice fits. Once one total is given, an empty one counts as 0.",
    ),
    h(
      "div.row.spread",
      playerCount(position.players, (players) => change({ players })),
      expansionChoice(game.expansions, position.expansions, (expansions) => change({ expansions })),
    ),
    h(
      "div.fields.pairs",
      number("My total", "total"),
      number("Cards in the deck", "deck"),
      rivals(position).map((seat) => [
        number(`${rivalName(position, seat)}: total`, `total${seat}`),
        number(`${rivalName(position, seat)}: cards in hand`, `cards${seat}`),
      ]),
      position.expansions.includes("pepper") && [
        choice("This round’s event", "event", [["", "unknown"], ...events]),
        choice("The event that I hold", "held", [["", "none"], ...events]),
      ],
      choice("Opponents play like", "opponent", strategies, game.default_strategy),
    ),
  ];
}
