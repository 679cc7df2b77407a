// The tutor, who speaks up before a blunder. Only its buttons close it, and not by a double tap.

import { percent, reasons } from "../chances.js";
import { insist } from "../dialog.js";
import { h, problem } from "../dom.js";

const button = (style, label, onclick) =>
  h(`button.button${style}`, { onclick, "data-closes": true }, label);

export function warn({ best, options }, key, playAnyway) {
  const [chosen, better] = [options[key], options[best]];
  insist(
    "Are you sure?",
    h(
      "p",
      `If you ${chosen.label}, you win the match about ${percent(chosen.win_probability)} of the time. `,
      h("b", `If you ${better.label}, it is ${percent(better.win_probability)}.`),
    ),
    reasons(chosen.why),
    button(".primary", "Think again"),
    button("", "Play it anyway", playAnyway),
  );
}

export function couldNotCheck(message, again, playAnyway) {
  insist(
    "The tutor could not check this move",
    problem(message),
    button(".primary", "Try again", again),
    button("", "Play it unchecked", playAnyway),
    button("", "Think again"),
  );
}
