// The table as one seat sees it. Practice plays on it, and the review shows it.

import { back, backs, card, cards, cardWords, emptyPlace, spaced } from "./cards.js";
import { counted, h, sentence } from "./dom.js";

/** `choices` maps "left", "right" and "deck" to what a tap on that place does, if anything. */
export function board(game, { table, discarding }, choices = {}) {
  const { seats, seat } = table;
  const others = seats.map((_, at) => seats[(seat + at) % seats.length]).slice(1);
  return h(
    "div.board",
    h(
      "div.rivals",
      others.map((player) => place(game, table, player)),
    ),
    h(
      "div.middle",
      stack("Deck", table.deck_size, null, choices.deck),
      stack("Left", table.piles[0].height, table.piles[0].top, choices.left),
      stack("Right", table.piles[1].height, table.piles[1].top, choices.right),
      discarding && h("div.pile.loose", card(discarding), h("span.caption", "To discard")),
      table.event &&
        h("p.event", h("b", sentence(spaced(table.event))), " ", game.events[table.event]),
    ),
    place(game, table, seats[seat]),
  );
}

function stack(name, height, top, onclick) {
  const face = !height ? emptyPlace("empty") : top ? card(top) : back("face down");
  const content = [face, h("span.caption", `${name} · ${height}`)];
  const label = `${name === "Deck" ? name : `${name} pile`}, ${counted(height, "card")}`;
  const attributes = { "aria-label": top ? `${label}, ${cardWords(top)} on top` : label };
  return onclick
    ? h("button.pile", { ...attributes, onclick }, content)
    : h("div.pile", { ...attributes, role: "img" }, content);
}

function place(game, table, player) {
  const mine = player === table.seats[table.seat];
  const nothing = !player.hand_size && !player.laid.length;
  return h(
    mine ? "section.seat.mine" : "section.seat",
    { "aria-label": player.name },
    h(
      "header.row",
      h("b", sentence(player.name)),
      h("span.tag", `${player.total} of ${table.target}`),
      player.notes.map((note) => h("span.tag.alert", note)),
      h(
        "span.count",
        player.points === null
          ? `${player.hand_size} in hand`
          : h("b", counted(player.points, "point")),
        player.colour_bonus !== null && ` · colour bonus ${player.colour_bonus}`,
      ),
    ),
    player.held.map((name) =>
      h("p.event", h("b", `Holds ${spaced(name)}`), " ", game.events[name]),
    ),
    h(
      "div.cards",
      nothing && emptyPlace("no cards"),
      cards(player.hand),
      backs(player.hand_size - player.hand.length),
      player.laid.length > 0 &&
        h(
          "span.laid",
          { role: "group", "aria-label": "Laid" },
          h("span.caption", { "aria-hidden": true }, "laid"),
          player.laid.map((duo) => h("span.duo", cards(duo))),
        ),
    ),
  );
}
