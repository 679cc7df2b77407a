// A hint: the best option, the reason, and what each option is worth.

import { chances, reasons } from "../chances.js";
import { h } from "../dom.js";

export function hintPanel({ verdict, why, options }) {
  return h("div.stack.hint", h("p", h("b", verdict)), reasons(why), chances(options));
}
