// Labelled form controls. Each calls `change` with its new value.

import { h, sentence } from "./dom.js";

export function toggle(label, pressed, change) {
  const onclick = () => change(!pressed);
  return h("button.button", { "aria-pressed": pressed, "data-key": label, onclick }, label);
}

function group(label, controls) {
  return h(
    "div.field",
    { role: "group", "aria-label": label },
    h("span", label),
    h("div.row", controls),
  );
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
    h("option", { value, selected: `${value}` === `${current}` }, words),
  );
  const onchange = (event) => change(event.target.value);
  return h("label.field", h("span", label), h("select", { "data-key": label, onchange }, options));
}

/** A count that may be left empty, which gives null. */
export function count(label, value, change) {
  const oninput = ({ target }) => change(target.value === "" ? null : Number(target.value));
  const attributes = { type: "number", inputmode: "numeric", min: 0, placeholder: "unknown" };
  return h(
    "label.field",
    h("span", label),
    h("input", { ...attributes, value, "data-key": label, oninput }),
  );
}
