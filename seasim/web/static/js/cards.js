// Drawing cards from their names, such as "crab:dark-blue".

import { counted, h, svg } from "./dom.js";

export const spaced = (name) => name.replaceAll("-", " ");
export const kindOf = (name) => name.split(":")[0];

export function cardWords(name) {
  return spaced(name.split(":").reverse().join(" "));
}

/** A picture of a card, or with `onclick` among the attributes a button. */
export function card(name, attributes = {}) {
  if (name === "?")
    return h("span.card.unknown", { role: "img", "aria-label": "unknown card" }, "?");
  const [kind, colour = ""] = name.split(":");
  return h(
    attributes.onclick ? "button.card" : "span.card",
    {
      role: attributes.onclick ? null : "img",
      "aria-label": cardWords(name),
      "data-kind": kind,
      "data-colour": colour,
      ...attributes,
    },
    h("b", kind),
    svg("svg", { "aria-hidden": true }, svg("use", { href: `cards.svg#${kind}` })),
    h("span", spaced(colour)),
  );
}

export const cards = (names) => names.map((name) => card(name));
export const back = (label) => h("span.card.back", { role: "img", "aria-label": label });
export const emptyPlace = (words) => h("span.card.empty", words);

export function backs(number) {
  if (!number) return null;
  const all = Array.from({ length: number }, () => h("span.card.back"));
  return h("span.fan", { role: "img", "aria-label": counted(number, "hidden card") }, all);
}
