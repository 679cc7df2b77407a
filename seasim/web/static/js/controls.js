// Labelled form controls. Each calls `change` with its new value.

import { h, sentence } from "./dom.js";
import { toolbar } from "./keys.js";

export function toggle(label, pressed, change) {
  const onclick = () => change(!pressed);
  return h("button.button", { "aria-pressed": pressed, "data-key": label, onclick }, label);
}

function group(label, controls) {
  return h("div.field", h("span", label), toolbar("div.row", label, controls));
}

export function playerCount(players, change) {
  return group(
    "Players",
    [2, 3, 4].map((n) => toggle(`${n}`, n === players, () => change(n))),
  );
}

export function expansionChoice(all, chosen, change) {
  const set = (name, on) => change(all.filter((e) => (e === name ? on : chosen.includes(e))));
  return group(
    "Expansions",
    all.map((name) =>
      toggle(`Extra ${sentence(name)}`, chosen.includes(name), (on) => set(name, on)),
    ),
  );
}

/** Both of those, for a new game. `change` gets the key that changed. */
export function tableChoice(game, { players, expansions }, change) {
  return h(
    "div.row.spread",
    playerCount(players, (players) => change({ players })),
    expansionChoice(game.expansions, expansions, (expansions) => change({ expansions })),
  );
}

/** Each of `choices` is a value, its words, and any heading to list it under. */
export function menu(label, choices, current, change) {
  const option = ([value, words]) =>
    h("option", { value: `${value}`, selected: `${value}` === `${current}` }, words);
  const under = (heading) => choices.filter((choice) => (choice[2] ?? "") === heading).map(option);
  const options = [...new Set(choices.map((choice) => choice[2] ?? ""))].map((heading) =>
    heading ? h("optgroup", { label: heading }, under(heading)) : under(heading),
  );
  const onchange = (event) => change(event.target.value);
  return h("label.field", h("span", label), h("select", { "data-key": label, onchange }, options));
}

/** It holds whatever is typed, for the server to read or refuse. */
export function textBox(label, value, change, attributes = {}) {
  const oninput = ({ target }) => change(target.value);
  return h(
    "label.field",
    h("span", label),
    h("input", {
      type: "text",
      autocomplete: "off",
      value,
      "data-key": label,
      oninput,
      ...attributes,
    }),
  );
}
