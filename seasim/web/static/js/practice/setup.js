// Choosing the opponents and expansions of a new match.

import { expansionChoice, menu, playerCount } from "../controls.js";
import { h, problem, redraw } from "../dom.js";
import { keep, recall } from "../store.js";

export function showSetup(root, game, { start, resume, trouble }) {
  const choices = {
    players: 2,
    opponents: Array(3).fill(game.default_strategy),
    expansions: [],
    ...recall("setup"),
  };
  const panel = h("section.panel.stack.narrow");
  redraw(root, panel);
  draw();

  function change(changes) {
    keep("setup", Object.assign(choices, changes));
    draw();
  }

  function opponent(name, at) {
    const names = game.strategies.map((strategy) => [strategy.name, strategy.name]);
    const choose = (other) => change({ opponents: choices.opponents.with(at, other) });
    const about = game.strategies.find((strategy) => strategy.name === name)?.description;
    return h("div", menu(`Opponent ${at + 1}`, names, name, choose), h("p.note", about));
  }

  function draw() {
    const opponents = choices.opponents.slice(0, choices.players - 1);
    const onclick = () => start({ opponents, expansions: choices.expansions });
    redraw(
      panel,
      h("h2", "Play a practice match"),
      h("p.note", "Ask for a hint whenever you like, and review your decisions afterwards."),
      trouble && problem(trouble),
      h(
        "div.row.spread",
        playerCount(choices.players, (players) => change({ players })),
        expansionChoice(game.expansions, choices.expansions, (expansions) =>
          change({ expansions }),
        ),
      ),
      opponents.map(opponent),
      h("button.button.primary", { onclick, "data-key": "deal" }, "Deal"),
      resume && h("button.button", { onclick: resume }, "Back to the match in progress"),
    );
  }
}
