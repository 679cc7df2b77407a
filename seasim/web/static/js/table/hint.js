// A hint: the best option, the reason, and what each option is worth.

import { post } from "../api.js";
import { chances, reasons } from "../chances.js";
import { h } from "../dom.js";
import { background, laterFlip } from "../explanation.js";

/** Its flip is asked for only if the hint is shown, and only once. */
export async function fetchHint(path) {
  const hint = await post(`${path}/hint`);
  let asked;
  const search = async () => {
    const again = await post(`${path}/hint?flip=true`);
    return again.step === hint.step ? again : Promise.reject(); // another tab has gone on
  };
  return { ...hint, findFlip: () => (asked ??= search()) };
}

export function hintPanel(hint) {
  return h(
    "div.stack.hint",
    h("p", h("b", hint.verdict)),
    chances(hint.options),
    h("h3", "Why"),
    reasons(hint.why),
    hint.may_flip && laterFlip(hint.findFlip()),
    background(hint),
  );
}
