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

/** `choices` are pairs of a value and its words. */
export function menu(label, choices, current, change) {
  const options = choices.map(([value, words]) =>
    h("option", { value: `${value}`, selected: `${value}` === `${current}` }, words),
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
