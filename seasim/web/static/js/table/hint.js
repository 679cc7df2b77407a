// A hint: the best option, the reason, and what each option is worth.

import { chances, reasons } from "../chances.js";
import { h } from "../dom.js";
import { background, flip } from "../explanation.js";

export function hintPanel(hint) {
  return h(
    "div.stack.hint",
    h("p", h("b", hint.verdict)),
    chances(hint.options),
    h("h3", "Why"),
    reasons(hint.why),
    flip(hint.flip),
    background(hint),
  );
}
