// The whole deck to tap, and the cards that have been tapped.

import { card, cardWords } from "../cards.js";
import { toggle } from "../controls.js";
import { h } from "../dom.js";
import { inPlay, placed, zones } from "./position.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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
    return h(
      "span.tile",
      button,
      used > 0 && h("span.used", { "aria-label": `${used} placed` }, used),
    );
  };
  const rows = game.deck.filter((row) => inPlay(position, row[0]));
  return [
    h("h2", "Tap your cards"),
    h(
      "div.zones",
      { role: "group", "aria-label": "Where tapped cards go" },
      zones(position).map(([key, name]) => toggle(name, key === zone, () => chooseZone(key))),
    ),
    h(
      "div.deck",
      { onkeydown: moveFocus },
      rows.map((row) => h("div", row.map(tile))),
    ),
  ];
}

/** Arrow keys move about the deck, which is too long to tab through. */
function moveFocus(event) {
  const [across, down] = ARROWS[event.key] ?? [];
  if (across === undefined) return;
  event.preventDefault();
  const from = event.target.parentElement.getBoundingClientRect();
  const ahead = [...event.currentTarget.querySelectorAll(".tile")]
    .map((tile) => ({ tile, box: tile.getBoundingClientRect() }))
    .map(({ tile, box }) => ({ tile, x: box.x - from.x, y: box.y - from.y }))
    .filter(({ x, y }) => across * x + down * y > 1 && (down || Math.abs(y) < 1))
    .sort((one, other) => Math.hypot(one.x, one.y) - Math.hypot(other.x, other.y));
  ahead[0]?.tile.firstChild.focus();
}

export function tapped(position, remove) {
  const shown = zones(position).filter(([zone]) => position[zone].length);
  if (!shown.length)
    return h("p.note", "The cards that you tap appear here. Tap one to put it back.");
  return shown.map(([zone, title]) => {
    const button = (name, at) =>
      card(name, {
        "aria-label": `Remove ${cardWords(name)}`,
        "data-key": `${zone} ${at}`,
        onclick: () => remove(zone, at),
      });
    return h(
      "div.zone",
      { role: "group", "aria-label": title },
      h("h3", title),
      h("div.cards", position[zone].map(button)),
    );
  });
}
