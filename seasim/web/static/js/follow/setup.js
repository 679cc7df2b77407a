// Who is at the table, and by which rules they play.

import { menu, tableChoice, textBox } from "../controls.js";
import { h, problem, redraw } from "../dom.js";
import { keep, recall } from "../store.js";

export function showSetup(root, game, { start, resume, trouble }) {
  const choices = { players: 2, names: ["", "", ""], expansions: [], ...recall("table") };
  const rules = game.fields.filter(({ group }) => group === "rules");
  const type = (changes) => keep("table", Object.assign(choices, changes));
  const panel = h("section.panel.stack.narrow");
  redraw(root, panel);
  draw();

  function change(changes) {
    type(changes);
    draw();
  }

  function opponent(name, at) {
    const label = choices.players === 2 ? "Your opponent" : at ? "Then" : "After you comes";
    const rename = (text) => type({ names: choices.names.with(at, text) });
    const attributes = { placeholder: "a name, if you like", maxlength: 40 };
    return textBox(label, name, rename, { ...attributes, "data-key": `name ${at + 1}` });
  }

  function rule({ key, label, control, blank, choices: values }) {
    const set = (text) => type({ [key]: text });
    return control === "menu"
      ? menu(label, [["", blank], ...values], choices[key] ?? "", set)
      : textBox(label, choices[key], set, { placeholder: blank, inputmode: "numeric" });
  }

  function begin() {
    const value = ({ key, choices: values }) =>
      values.find(([value]) => `${value}` === choices[key])?.[0] ?? Number(choices[key]);
    const given = rules.filter(({ key }) => choices[key]?.trim());
    const orText = (field) => (Number.isNaN(value(field)) ? choices[field.key] : value(field));
    start({
      opponents: choices.names.slice(0, choices.players - 1),
      expansions: choices.expansions,
      house_rules: Object.fromEntries(given.map((field) => [field.key, orText(field)])),
    });
  }

  function draw() {
    redraw(
      panel,
      h("h2", "Follow a game at the table"),
      h(
        "p.note",
        "Tap each move as it happens. The page remembers the cards, keeps the score and advises you. You can miss cards, skip a round, or join a game that is under way. Make sure that the others are happy with that.",
      ),
      trouble && problem(trouble),
      tableChoice(game, choices, change),
      choices.names.slice(0, choices.players - 1).map(opponent),
      h(
        "details",
        { "data-key": "rules", open: rules.some(({ key }) => choices[key]) },
        h("summary", "House rules"),
        h("div.fields", rules.map(rule)),
      ),
      h("button.button.primary", { onclick: begin, "data-plays": true }, "Start"),
      resume && h("button.button", { onclick: resume }, "Back to the game in progress"),
    );
  }
}
