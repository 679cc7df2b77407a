// The typed and chosen facts of a position. What is left out is sampled.

import { expansionChoice, menu, playerCount, textBox } from "../controls.js";
import { h, sentence } from "../dom.js";
import { entries, expansions, players } from "./position.js";

/** `change` redraws the form; `type` leaves it, and the caret in it, alone. */
function controls(game, position, group, { change, type }) {
  const control = ({ label, control, param, blank, choices }) => {
    const value = position[param] ?? "";
    const choose = (choice) => change({ [param]: choice });
    const field =
      control !== "number"
        ? menu(label, [["", blank], ...choices], value, choose)
        : textBox(sentence(label), value, (text) => type({ [param]: text }), {
            placeholder: blank,
            inputmode: "numeric",
          });
    field.dataset.param = param;
    return field;
  };
  const wanted = entries(game, position).filter((entry) => entry.group === group);
  return h("div.fields", wanted.map(control));
}

function styles(game, position) {
  const chosen = entries(game, position).filter(({ key }) => key === "opponent");
  return game.strategies
    .filter(({ name }) => chosen.some(({ param }) => position[param] === name))
    .map(({ name, description }) => h("p.note", h("b", sentence(name)), ": ", description));
}

export const question = (game, position, actions) => controls(game, position, "question", actions);

export function table(game, position, actions) {
  const { change, setExpansions } = actions;
  const folded = (group, title) => {
    const open = entries(game, position).some((e) => e.group === group && position[e.param]);
    const fields = controls(game, position, group, actions);
    return h("details", { open, "data-key": group }, h("summary", title), fields);
  };
  return [
    h("h2", "The table"),
    h(
      "p.note",
      "All optional: the more you say, the closer the advice fits. Totals are from before this round, and count once everyone's is given.",
    ),
    h(
      "div.row.spread",
      playerCount(players(position), (count) => change({ players: count > 2 ? count : null })),
      expansionChoice(game.expansions, expansions(position), setExpansions),
    ),
    controls(game, position, "table", actions),
    styles(game, position),
    h("div", folded("more", "More facts"), folded("rules", "House rules")),
  ];
}
