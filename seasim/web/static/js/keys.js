// The keyboard: a group of buttons is one tab stop, and the arrow keys move within it.

import { h } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Keys with a modifier are the browser's, such as Alt+Left for Back. */
export const isPlain = (event) => !(event.altKey || event.ctrlKey || event.metaKey);

export function toolbar(selector, label, ...children) {
  const onfocusin = ({ target }) => stopAt(target);
  const bar = h(selector, { role: "toolbar", "aria-label": label, onfocusin, onkeydown }, children);
  const buttons = [...bar.querySelectorAll("button, a")];
  stopAt(bar.querySelector('[aria-pressed="true"]') ?? buttons[0]);
  return bar;

  function stopAt(chosen) {
    for (const button of buttons) button.tabIndex = button === chosen ? 0 : -1;
  }

  function onkeydown(event) {
    const [across, down] = ARROWS[event.key] ?? [];
    if (across === undefined || !isPlain(event)) return;
    event.preventDefault();
    const next = across
      ? buttons[buttons.indexOf(event.target) + across]
      : nearest(buttons, event.target, down);
    next?.focus();
  }
}

function nearest(buttons, from, down) {
  const start = from.getBoundingClientRect();
  const ahead = buttons
    .map((button) => ({ button, box: button.getBoundingClientRect() }))
    .map(({ button, box }) => ({ button, x: box.x - start.x, y: box.y - start.y }))
    .filter(({ y }) => down * y > start.height / 2)
    .sort((one, other) => Math.hypot(one.x, one.y) - Math.hypot(other.x, other.y));
  return ahead[0]?.button;
}
