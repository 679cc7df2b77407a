// The places that cards can be put in: choosing one, and what has been tapped into each.

import { card, cards, cardWords } from "../cards.js";
import { toggle } from "../controls.js";
import { deck } from "../deck.js";
import { h } from "../dom.js";
import { toolbar } from "../keys.js";
import { entries, expansions, listed, NONE, players } from "./position.js";

export const zones = (game, position) =>
  entries(game, position).filter(({ group }) => group === "cards");

/** Where a question's cards go first, and how many. The hand comes after them. */
export function firstZone(position) {
  const { decision, pile = "left", victim = 1 } = position;
  const piles = { left: 1, right: 1 };
  const [one, other] = listed(position.drawn);
  const needed = {
    take: piles,
    "last-go": piles,
    angelfish: piles,
    pile: piles,
    keep: { drawn: 2, ...(one && one === other && piles) },
    discard: { drawn: 1, ...piles },
    peek: { drawn: 5 },
    search: { [pile]: 1, [`${pile}_under`]: Infinity },
    swap: { [`known${players(position) > 2 ? victim : 1}`]: Infinity },
    give: { wanted: 1 },
    rob: { laid1: Infinity },
  }[decision];
  const isShort = ([param, count]) =>
    position[param] !== NONE && listed(position[param]).length < count;
  return Object.entries(needed ?? {}).find(isShort)?.[0] ?? "hand";
}

export function picker(game, position, zone, { chooseZone, add, change }) {
  const all = zones(game, position);
  const nothing = (on) => change({ [zone.param]: on ? NONE : null });
  const button = ({ label, param }) =>
    toggle(label, [zone.param, zone.after].includes(param), () => chooseZone(param));
  const under = all.find(({ after }) => after === zone.param);
  return [
    toolbar("div.zones", "Where tapped cards go", all.filter(({ after }) => !after).map(button)),
    h(
      "div.ask.target",
      h(
        "div",
        h("h2", zone.ask),
        h("div.cards", h("span.note", `${zone.label}:`), cards(listed(position[zone.param]))),
      ),
      under
        ? button({ ...under, label: "Cards under it" })
        : zone.none && toggle(zone.none, position[zone.param] === NONE, nothing),
    ),
    deck(game, {
      expansions: expansions(position),
      placed: all.flatMap(({ param }) => listed(position[param])),
      counted: true,
      verb: "Add",
      pick: add,
    }),
  ];
}

export function tapped(game, position, change) {
  const shown = zones(game, position).filter(({ param }) => position[param]);
  if (!shown.length) return h("p.note", "The cards that you tap appear here.");
  const zone = ({ label, param, none }) => {
    const names = listed(position[param]);
    const button = (name, at) =>
      card(name, {
        "aria-label": `Remove ${cardWords(name)}`,
        "data-key": `${param} ${at}`,
        onclick: () => change({ [param]: names.toSpliced(at, 1) }),
      });
    return h(
      "div.zone",
      { role: "group", "aria-label": label, "data-param": param },
      h("h3", label),
      names.length ? h("div.cards", names.map(button)) : h("p.note", none),
    );
  };
  return [
    toolbar("div.chosen", "Tapped cards", shown.map(zone)),
    h("p.note", "Tap a card here to put it back."),
  ];
}
