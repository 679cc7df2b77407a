// What a followed game looks like: a question beside the table, or the end of a round.

import { card, cards } from "../cards.js";
import { chances, percent } from "../chances.js";
import { deck } from "../deck.js";
import { dialog } from "../dialog.js";
import { h, sentence } from "../dom.js";
import { toolbar } from "../keys.js";
import { callHelp, cardHelp, goHelp } from "../learn/help.js";
import { board, remembered } from "../table/board.js";
import { hintPanel } from "../table/hint.js";
import { optionButtons, places } from "../table/options.js";
import { roundResult } from "../table/result.js";
import { chooseEntry, correcting, link, lostTrack, refused } from "./corrections.js";

const NEWS = 3;

/** `trouble` is the notice of a request that failed. */
export function screen(game, state, trouble, actions) {
  const { table, options, result } = state;
  const notices = [
    trouble,
    state.correction && correcting(state.correction, actions.edit),
    state.refusal && refused(state, actions.edit),
  ];
  if (result)
    return h("div.practice", ending(state, notices, actions), about(game, state, actions));
  const ask = h("div.ask", h("h2", state.question || "The round is over."), undo(state, actions));
  const region = { "aria-label": "The question" };
  const isDetour = state.can_cancel && !state.correction;
  const onTheTable = table && state.question && !isDetour;
  if (state.cards.length || !onTheTable || state.sort === "number" || !options.length) {
    const question = h(
      "section.panel.stack.keypad",
      region,
      h("div.stack.top", notices, ask, picked(state)),
      keypad(game, state, actions.answer),
      h(
        "div.stack.bottom",
        others(state, actions),
        also(state, actions),
        isDetour && link("Cancel, and go back to the game", () => actions.edit("cancel")),
      ),
    );
    return h("div.practice", question, news(state, actions), about(game, state, actions));
  }
  const prompt = h(
    "section.panel.stack.prompt",
    region,
    notices,
    state.warning && h("p.tag.alert", sentence(state.warning)),
    ask,
    state.picked.length > 0 && picked(state),
    state.sort === "choice" && h("div.counsel"),
    optionButtons(game, state, actions.answer),
    missedTops(state, actions),
    others(state, actions),
    also(state, actions),
  );
  const taps = places(options, actions.answer);
  const play = h("div.play", board(game, state, taps), prompt, news(state, actions));
  return h("div.practice", play, about(game, state, actions));
}

/** The line of advice. It has its room from the start, so no button moves when it comes. */
export function counsel(hint, retry, discard) {
  if (!hint) return h("p.note", "Thinking…");
  if (hint.status === 422) return h("p.note", `No advice: ${hint.message}.`);
  if (hint instanceof Error) return [h("p.note", "No advice."), link("Try again", retry)];
  const { label, win_probability: chance } = hint.options[hint.best];
  return [
    h(
      "p",
      h("b", `${sentence(label)}${discard ? `; discard ${discard.best}` : ""}.`),
      ` ${percent(chance)} to win${hint.close ? "; a close choice" : ""}`,
    ),
    link("Why?", () => dialog("Advice", hintPanel(hint), discard && [h("h3", "The other card"), chances(discard.options)])),
  ];
}

function undo({ can_undo: possible }, { edit }) {
  const attributes = { onclick: () => edit("undo"), disabled: !possible, "data-key": "undo" };
  return h("button.button", attributes, "Undo");
}

/** Over the deck it has its room from the start, so that no card moves between two taps. */
function picked({ picked: names, refusal, cards: allowed }) {
  const wrong = refusal?.card && card(refusal.card, { "data-refused": true });
  const any = names.length > 0 || wrong;
  return (
    (any || allowed.length > 0) &&
    h("div.cards.picked", any && h("span.note", "Tapped"), cards(names), wrong)
  );
}

const answerButton =
  (answer) =>
  ({ key, label, description, cards: shown = [] }) =>
    h(
      "button.button",
      { onclick: () => answer(key), "aria-label": description, "data-plays": key },
      shown.length > 0 && h("span.duo", { "aria-hidden": true }, cards(shown)),
      sentence(label),
    );

function keypad(game, { cards: allowed, options, question, expansions, sort }, answer) {
  if (allowed.length) {
    const rows = game.deck.filter((row) => row.some(({ name }) => allowed.includes(name)));
    const gone = rows.flat().filter(({ name }) => !allowed.includes(name));
    const placed = gone.flatMap(({ name, copies }) => Array(copies).fill(name));
    const whole = { ...game, deck: rows };
    return deck(whole, { expansions, placed, verb: "Tap", pick: answer, refuse: answer });
  }
  if (!options.length)
    return h("p", question ? "No card fits here, by the entries so far." : "The match is over.");
  const buttons = options.map(answerButton(answer));
  return toolbar(sort === "number" ? "div.numbers" : "div.choices", question, buttons);
}

function others({ others: ways }, { answer }) {
  return ways.length > 0 && h("div.row.onward", ways.map(answerButton(answer)));
}

function missedTops({ missed_tops: tops }, { edit }) {
  const name = ([side, at]) => link(`Name the ${side} pile's top card`, () => edit("name", at));
  return Object.keys(tops).length > 0 && h("div.helps", Object.entries(tops).map(name));
}

function also({ also: more }, { answer }) {
  const label = more && `${more.name} also`;
  const buttons = more?.options.map(answerButton(answer));
  return more && toolbar("div.row.also", label, h("span.note", label), buttons);
}

function ending(state, notices, actions) {
  const next = { "data-landing": true, "data-plays": state.options[0]?.key };
  return h(
    "section.panel.stack.result",
    { "aria-label": "The result" },
    notices,
    state.over && h("h2.headline", sentence(state.over)),
    roundResult(state.result, state.table),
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

function mending(state, { edit }) {
  const correctable = state.log.length > 0 && state.correction?.sort !== "replace";
  return [correctable && link("Correct", () => chooseEntry(state, edit)), lostTrack(state, edit)];
}

function news(state, actions) {
  const latest = state.log.slice(-NEWS);
  const line = ({ text }, at) => h(at < latest.length - 1 ? "li.earlier" : "li", text);
  const links = mending(state, actions);
  return (
    (latest.length > 0 || links.some(Boolean)) &&
    h(
      "section.panel.news.ask",
      { "aria-label": "Latest entries" },
      latest.length > 0 && h("ol.lines", latest.map(line)),
      links,
    )
  );
}

function about(game, state, actions) {
  const { table, log, id } = state;
  const under = table && !state.result && remembered(table);
  return h(
    "section.panel.stack.about",
    state.result && h("div.helps", mending(state, actions)),
    under && h("div", { role: "group", "aria-label": "Under the piles" }, under),
    h("p.note", table && `Round ${table.round}. `, state.rules_text, "."),
    h("div.helps", goHelp(game), cardHelp(game), callHelp(game)),
    h(
      "div.row.onward",
      h("button.button", { onclick: actions.newGame }, "New game"),
      log.length > 1 &&
        !state.over &&
        h("a.button", { href: `#review?match=${id}` }, "Review so far"),
    ),
  );
}
