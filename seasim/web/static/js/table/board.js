// The table as one seat sees it.

import { back, backs, card, cards, cardWords, emptyPlace, spaced } from "../cards.js";
import { counted, h, sentence } from "../dom.js";

/** `choices` maps "left", "right" and "deck" to what a tap on that place does, if anything. */
export function board(game, { table, discarding, drawn = [] }, choices = {}) {
  const { seats, seat } = table;
  const others = seats.map((_, at) => seats[(seat + at) % seats.length]).slice(1);
  const loose = (names, caption) =>
    names.length > 0 &&
    h("div.pile.loose", h("div.cards", cards(names)), h("span.caption", caption));
  return h(
    others.length > 1 ? "div.board.crowded" : "div.board",
    h(
      "div.rivals",
      others.map((player) => place(game, table, player)),
    ),
    h(
      "div.middle",
      stack("Deck", table.deck_size, null, choices.deck),
      stack("Left", table.piles[0].height, table.piles[0].top, choices.left),
      stack("Right", table.piles[1].height, table.piles[1].top, choices.right),
      loose(discarding ? [discarding] : [], "To discard"),
      loose(drawn, "Just drawn"),
      table.event && event(game, sentence(spaced(table.event)), table.event),
    ),
    place(game, table, seats[seat]),
  );
}

/** The cards that lie under the piles' tops, as far as the seat has seen. */
export function remembered({ piles }) {
  const pile = ({ under, height }, side) =>
    under.length > 0 && [
      h("h3", `Under the ${["left", "right"][side]} pile's top`),
      h("div.cards", cards(under)),
      under.length >= height && h("p.note", `Crabs took ${under.length - height + 1} of these.`),
    ];
  return piles.some(({ under }) => under.length) && h("div.stack.remembered", piles.map(pile));
}

const event = (game, title, name) =>
  h("p.event", { "data-event": name }, h("b", title), " ", h("span", game.events[name]));

function stack(name, height, top, onclick) {
  const face = !height ? emptyPlace("empty") : name === "Deck" ? back("face down") : card(top ?? "?");
  const content = [face, h("span.caption", `${name} · ${height}`)];
  const label = `${name === "Deck" ? name : `${name} pile`}, ${counted(height, "card")}`;
  const attributes = { "aria-label": top ? `${label}, ${cardWords(top)} on top` : label };
  return onclick
    ? h("button.pile", { ...attributes, onclick, tabindex: -1, "data-plays": true }, content)
    : h("div.pile", { ...attributes, role: "img" }, content);
}

function place(game, table, player) {
  const mine = player === table.seats[table.seat];
  return h(
    mine ? "div.seat.mine" : "div.seat",
    { role: "group", "aria-label": player.name },
    h(
      "div.row.who",
      h("b", sentence(player.name)),
      player.total !== null && h("span.tag", `${player.total} of ${table.target}`),
      player.notes.map((note) => h("span.tag.alert", note)),
      h(
        "span.count",
        player.points === null
          ? `${player.hand_size} in hand`
          : h("b", counted(player.points, "point")),
        player.colour_bonus !== null && ` · colour bonus ${player.colour_bonus}`,
      ),
    ),
    player.held.map((name) => event(game, `Holds ${spaced(name)}`, name)),
    holding(player),
  );
}

export function holding({ hand, hand_size: size, laid }) {
  return h(
    "div.cards",
    !size && !laid.length && emptyPlace("no cards"),
    size > 0 &&
      h(
        "span.held-cards",
        { role: "group", "aria-label": "In hand" },
        laid.length > 0 && h("span.caption", { "aria-hidden": true }, "hand"),
        cards(hand),
        backs(size - hand.length),
      ),
    laid.length > 0 &&
      h(
        "span.laid",
        { role: "group", "aria-label": "Laid" },
        h("span.caption", { "aria-hidden": true }, "laid"),
        laid.map((duo) => h("span.duo", cards(duo))),
      ),
  );
}
