// What a followed game looks like: a question beside the table, or the end of a round.

import { cards } from "../cards.js";
import { percent } from "../chances.js";
import { deck } from "../deck.js";
import { dialog } from "../dialog.js";
import { h, problem, sentence } from "../dom.js";
import { toolbar } from "../keys.js";
import { callHelp, cardHelp, goHelp } from "../learn/help.js";
import { board, remembered } from "../table/board.js";
import { hintPanel } from "../table/hint.js";
import { optionButtons, places } from "../table/options.js";
import { roundResult } from "../table/result.js";
import { chooseEntry, correcting } from "./corrections.js";

const NEWS = 3;

export function screen(game, state, trouble, actions) {
  const { table, options, result } = state;
  const notices = [
    trouble && problem(trouble),
    state.correction && correcting(state.correction, actions.edit),
  ];
  if (result)
    return h("div.practice", ending(state, notices, actions), about(game, state, actions));
  const ask = h("div.ask", h("h2", state.question), undo(state, actions));
  const picked =
    state.picked.length > 0 && h("div.cards.picked", h("span.note", "Tapped"), cards(state.picked));
  const region = { "aria-label": "The question" };
  if (state.cards.length || !table || state.sort === "number" || !options.length) {
    const answers = keypad(game, state, actions.answer);
    const top = h("div.stack.top", notices, ask);
    const below = [picked, also(state, actions)]; // where they move no button
    const question = h("section.panel.stack.keypad", region, top, answers, below);
    return h("div.practice", question, news(state, actions), about(game, state, actions));
  }
  const prompt = h(
    "section.panel.stack.prompt",
    region,
    notices,
    state.warning && h("p.tag.alert", sentence(state.warning)),
    ask,
    picked,
    state.sort === "choice" && h("div.counsel"),
    optionButtons(game, state, actions.answer),
    also(state, actions),
  );
  const taps = places(options, actions.answer);
  const play = h("div.play", board(game, state, taps), prompt, news(state, actions));
  return h("div.practice", play, about(game, state, actions));
}

/** The line of advice. It has its room from the start, so no button moves when it comes. */
export function counsel(hint, retry) {
  if (!hint) return h("p.note", "Thinking…");
  if (hint instanceof Error) return [h("p.note", "No advice."), link("Try again", retry)];
  const { label, win_probability: chance } = hint.options[hint.best];
  return [
    h(
      "p",
      h("b", `${sentence(label)}.`),
      ` ${percent(chance)} to win${hint.close ? "; a close choice" : ""}`,
    ),
    link("Why?", () => dialog("Advice", hintPanel(hint))),
  ];
}

const link = (label, onclick) => h("button.link", { onclick, "data-key": label }, label);

function undo({ can_undo: possible }, { edit }) {
  const attributes = { onclick: () => edit("undo"), disabled: !possible, "data-key": "undo" };
  return h("button.button", attributes, "Undo");
}

function keypad(game, { cards: allowed, options, question, expansions, sort }, answer) {
  if (!allowed.length && !options.length)
    return h("p", "No card fits here. Undo, or correct an earlier entry.");
  if (allowed.length) {
    const rows = game.deck.filter((row) => row.some(({ name }) => allowed.includes(name)));
    const gone = rows.flat().filter(({ name }) => !allowed.includes(name));
    const placed = gone.flatMap(({ name, copies }) => Array(copies).fill(name));
    const whole = { ...game, deck: rows };
    return deck(whole, { expansions, placed, verb: "Tap", pick: answer, refuse: answer });
  }
  const button = ({ key, label }) =>
    h("button.button", { onclick: () => answer(key), "data-plays": true }, sentence(label));
  return toolbar(sort === "number" ? "div.numbers" : "div.choices", question, options.map(button));
}

function also({ also: more }, { answer }) {
  const button = ({ key, label }) =>
    h("button.button", { onclick: () => answer(key), "data-plays": true }, label);
  const label = more && `${more.name} also`;
  return more && toolbar("div.row.also", label, h("span.note", label), more.options.map(button));
}

function ending(state, notices, actions) {
  const next = { "data-landing": true, "data-plays": true };
  return h(
    "section.panel.stack.result",
    { "aria-label": "The result" },
    state.over && h("h2.headline", sentence(state.over)),
    roundResult(state.result, state.table),
    notices,
    h(
      "div.row.onward",
      undo(state, actions),
      state.over
        ? h("a.button.primary", { ...next, href: `#review?match=${state.id}` }, "Review the game")
        : h(
            "button.button.primary",
            { ...next, onclick: () => actions.answer(state.options[0].key) },
            "Next round",
          ),
    ),
  );
}

function news(state, { edit }) {
  const latest = state.log.slice(-NEWS);
  const line = ({ text }, at) => h(at < latest.length - 1 ? "li.earlier" : "li", text);
  return (
    latest.length > 0 &&
    h(
      "section.panel.news.ask",
      { "aria-label": "Latest entries" },
      h("ol.lines", latest.map(line)),
      link("Correct", () => chooseEntry(state, edit)),
    )
  );
}

function about(game, state, { edit, newGame }) {
  const { table, log, id } = state;
  const under = table && !state.result && remembered(table);
  return h(
    "section.panel.stack.about",
    under && h("div", { role: "group", "aria-label": "Under the piles" }, under),
    h("p.note", table && `Round ${table.round}. `, state.rules_text, "."),
    h("div.helps", goHelp(), cardHelp(game), callHelp()),
    h(
      "div.row.onward",
      state.result && h("button.button", { onclick: () => chooseEntry(state, edit) }, "Correct"),
      h("button.button", { onclick: newGame }, "New game"),
      log.length > 1 &&
        !state.over &&
        h("a.button", { href: `#review?match=${id}` }, "Review so far"),
    ),
  );
}
