// The sign that the server has not answered yet, in every view.

import { h, redraw, working } from "./dom.js";

const sign = document.getElementById("waiting");
const late = new Set();
const overdue = new Map(); // each with the way to ask again

function draw() {
  const retry = () => [...overdue.values()].forEach((again) => again());
  sign.hidden = !late.size;
  redraw(
    sign,
    working("Waiting"),
    h("span", overdue.size ? "No answer from the server yet." : "Waiting for the server…"),
    overdue.size > 0 && h("button.button", { onclick: retry }, "Ask again"),
  );
}

/** The sign shows after `soon` milliseconds, and after `long` offers to `retry`. Returns its end. */
export function awaitAnswer([soon, long], retry) {
  const request = Symbol();
  const timers = [
    setTimeout(() => draw(late.add(request)), soon),
    setTimeout(() => draw(overdue.set(request, retry)), long),
  ];
  return () => {
    timers.forEach(clearTimeout);
    overdue.delete(request);
    if (late.delete(request)) draw();
  };
}
