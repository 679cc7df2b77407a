// A hint: the best option, the reason, and what each option is worth.

import { post } from "../api.js";
import { chances, reasons } from "../chances.js";
import { h } from "../dom.js";
import { background, flip } from "../explanation.js";

/** Its flip is slow to find, so that is asked for only if the hint is shown, and only once. */
export async function fetchHint(path) {
  const hint = await post(`${path}/hint`);
  let asked;
  const search = async () => {
    const again = await post(`${path}/hint?flip=true`).catch(() => null);
    if (again?.step !== hint.step) return { sentence: "The search did not finish." };
    return again.flip ?? { sentence: "No small change was found that would." };
  };
  return { ...hint, findFlip: () => (asked ??= search()) };
}

export function hintPanel(hint) {
  const nearest = flip({ sentence: "Looking for the nearest change to the position…" });
  hint.findFlip().then((found) => nearest.replaceWith(flip(found)));
  return h(
    "div.stack.hint",
    h("p", h("b", hint.verdict)),
    chances(hint.options),
    h("h3", "Why"),
    reasons(hint.why),
    nearest,
    background(hint),
  );
}
