// Help that opens over whatever the player is doing.

import { spaced } from "../cards.js";
import { dialog } from "../dialog.js";
import { h, sentence } from "../dom.js";
import { cardLessons, terms } from "./lessons.js";

const helpButton = (label, onclick) => h("button.link", { onclick, "data-key": label }, label);

export function goHelp(game) {
  return helpButton("How does a go work?", () => dialog("Your go", terms(game.lessons.go)));
}

export function callHelp({ lessons }) {
  const lesson = () => dialog("Ending a round", terms({ ...lessons.calls, ...lessons.scoring }));
  return helpButton("What do the calls mean?", lesson);
}

export function cardHelp(game, kinds = Object.keys(game.kinds)) {
  return helpButton("What do the cards do?", () => dialog("The cards", cardLessons(game, kinds)));
}

/** A tap on an event, or on a card that is only a picture, explains it. */
export function explainTappedCards(root, game) {
  root.addEventListener("click", ({ target }) => {
    const event = target.closest(".event")?.dataset.event;
    if (event) return dialog(sentence(spaced(event)), h("p", game.events[event]));
    const kind = target.closest(".card")?.dataset.kind;
    if (!game.kinds[kind] || target.closest("button, .lessons")) return;
    dialog(sentence(target.closest(".card").ariaLabel), cardLessons(game, [kind]));
  });
}
