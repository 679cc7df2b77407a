// The whole deck to tap, and the cards that have been tapped.

import { card, cardWords } from "../cards.js";
import { toggle } from "../controls.js";
import { h } from "../dom.js";
import { inPlay, placed, zones } from "./position.js";

export function picker(game, position, zone, { chooseZone, add }) {
  const taken = placed(position);
  const tile = ({ name, copies }) => {
    const used = taken.filter((other) => other === name).length;
    const button = card(name, {
      "aria-label": `Add ${cardWords(name)}`,
      "aria-disabled": used >= copies,
      "data-key": name,
      onclick: () => used < copies && add(name),
    });
    return h("span.tile", button, used > 0 && h("span.used", { "aria-label": `${used} placed` }, used));
  };
  const deck = game.deck.filter((one) => inPlay(position, one));
  return [
    h("h2", "Tap your cards"),
    h(
      "div.zones",
      { role: "group", "aria-label": "Where tapped cards go" },
      zones(position).map(([key, name]) => toggle(name, key === zone, () => chooseZone(key))),
    ),
    h("div.deck", { onkeydown: moveFocus }, deck.map(tile)),
  ];
}

/** Arrow keys move about the deck, which is too long to tab through. */
function moveFocus(event) {
  const columns = getComputedStyle(event.currentTarget).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  buttons[buttons.indexOf(event.target) + step]?.focus();
}

export function tapped(position, remove) {
  const shown = zones(position).filter(([zone]) => position[zone].length);
  if (!shown.length) return h("p.note", "The cards that you tap appear here. Tap one to put it back.");
  return shown.map(([zone, title]) => {
    const button = (name, at) =>
      card(name, {
        "aria-label": `Remove ${cardWords(name)}`,
        "data-key": `${zone} ${at}`,
        onclick: () => remove(zone, at),
      });
    return h("div.zone", { role: "group", "aria-label": title }, h("h3", title), h("div.cards", position[zone].map(button)));
  });
}
