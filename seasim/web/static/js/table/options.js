// The buttons that answer a question, and the guards against answering by accident.

import { cards, kindOf } from "../cards.js";
import { DOUBLE_TAP } from "../dialog.js";
import { h, sentence } from "../dom.js";
import { isPlain } from "../keys.js";
import { CALLS } from "../learn/lessons.js";

const MOST_LESSONS = 2;

export function optionButtons(game, { question, options }, choose, advised) {
  const button = ({ key, label, description, effect, event, cards: shown = [] }, at) => {
    const meaning = effect ?? game.events[event] ?? CALLS[key];
    const plain = shown.length === 1 && !meaning;
    const teaches = plain && label && options.length <= MOST_LESSONS;
    const lesson = teaches && game.kinds[kindOf(shown[0])];
    return h(
      `button.button.option${advised === key ? ".advised" : ""}${plain ? ".just-a-card" : ""}`,
      {
        onclick: () => choose(key),
        "aria-label": description ?? label,
        "aria-keyshortcuts": at < 9 ? at + 1 : null,
        "data-landing": at === 0,
        "data-plays": key,
      },
      shown.length > 0 && h("span.duo", { "aria-hidden": true }, cards(shown)),
      h(
        "span",
        sentence(label),
        meaning ? h("small", meaning) : lesson && h("small.lesson", lesson),
      ),
      at < 9 && h("kbd", { "aria-hidden": true }, at + 1),
    );
  };
  return h("div.options", { role: "group", "aria-label": question }, options.map(button));
}

/** For `board`: the options that are places on the table. */
export function places(options, choose) {
  const there = options.filter(({ place }) => place);
  return Object.fromEntries(there.map(({ place, key }) => [place, () => choose(key)]));
}

/** Digits choose. Neither a double tap nor a key held down answers the next question too. */
export function takeAnswers(root, signal) {
  root.addEventListener("click", ({ detail, target, clientX, clientY }) => {
    if (!detail || !target.closest("[data-plays]")) return;
    const shield = h("div.settling", { "--x": `${clientX}px`, "--y": `${clientY}px` });
    document.body.append(shield);
    setTimeout(() => shield.remove(), DOUBLE_TAP);
  });
  const press = (event) => {
    if (event.repeat && event.target.matches("[data-plays]") && event.key === "Enter")
      event.preventDefault();
    if (!isPlain(event) || event.repeat || event.target.closest("input, select, dialog")) return;
    if (/^[1-9]$/.test(event.key)) root.querySelectorAll(".option")[event.key - 1]?.click();
    if (event.key === "h") root.querySelector('[data-key="hint"]')?.click();
  };
  addEventListener("keydown", press, { signal });
}
