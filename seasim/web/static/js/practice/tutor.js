// The tutor, who speaks up before a blunder.

import { percent, reasons } from "../chances.js";
import { dialog } from "../dialog.js";
import { h } from "../dom.js";

export function warn({ best, options }, key, playAnyway) {
  const [chosen, better] = [options[key], options[best]];
  const closing = { "data-closes": true };
  dialog(
    "Are you sure?",
    h(
      "p",
      `If you ${chosen.label}, you win the match about ${percent(chosen.win_probability)} of the time. `,
      h("b", `If you ${better.label}, it is ${percent(better.win_probability)}.`),
    ),
    reasons(chosen.why),
    h("button.button.primary", { ...closing, autofocus: true }, "Think again"),
    h("button.button", { ...closing, onclick: playAnyway }, "Play it anyway"),
  );
}
