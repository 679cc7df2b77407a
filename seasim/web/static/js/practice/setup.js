// Choosing the opponents and expansions of a new match.

import { menu, tableChoice, toggle } from "../controls.js";
import { h, problem, redraw, sentence } from "../dom.js";
import { keep, recall } from "../store.js";

const FIRST_OPPONENT = "regular";

export function showSetup(root, game, { start, resume, trouble, learning }) {
  const choices = {
    players: 2,
    opponents: Array(3).fill(FIRST_OPPONENT),
    expansions: [],
    ...recall("setup"),
  };
  if (learning) {
    Object.assign(choices, { players: 2, opponents: Array(3).fill(game.levels[0]), expansions: [] });
    keep("tutor", true);
  }
  const levels = game.levels.map((name, at) => [name, `Level ${at + 1}: ${sentence(name)}`]);
  const styles = game.strategies
    .filter(({ name }) => !game.levels.includes(name))
    .map(({ name }) => [name, sentence(name), "Other strategies"]);
  const panel = h("section.panel.stack.narrow");
  redraw(root, panel);
  draw();

  function change(changes) {
    keep("setup", Object.assign(choices, changes));
    draw();
  }

  function setTutor(on) {
    keep("tutor", on);
    draw();
  }

  function opponent(name, at) {
    const choose = (other) => change({ opponents: choices.opponents.with(at, other) });
    const about = game.strategies.find((strategy) => strategy.name === name)?.description;
    return h(
      "div",
      menu(`Opponent ${at + 1}`, [...levels, ...styles], name, choose),
      h("p.note", about),
    );
  }

  function draw() {
    const opponents = choices.opponents.slice(0, choices.players - 1);
    const onclick = () => start({ opponents, expansions: choices.expansions });
    redraw(
      panel,
      h("h2", "Play a practice match"),
      h(
        "p.note",
        "Ask for a hint whenever you like, and review your decisions afterwards. Every match is kept in My games.",
      ),
      trouble && problem(trouble),
      tableChoice(game, choices, change),
      opponents.map(opponent),
      h(
        "div.ask",
        toggle("Tutor", Boolean(recall("tutor")), setTutor),
        h("p.note", "Speaks up before you make a blunder."),
      ),
      h("button.button.primary", { onclick, "data-key": "deal", "data-plays": true }, "Deal"),
      resume && h("button.button", { onclick: resume }, "Back to the match in progress"),
      h("a.link", { href: "#rules" }, "New to the game? Read the rules"),
    );
  }
}
