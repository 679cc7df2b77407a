// Train: one's own costliest positions, asked again until they are got right.

import { get, OUT_OF_DATE, post } from "../api.js";
import { announce, failure, h, redraw, sentence } from "../dom.js";
import { judgement } from "../review/decisions.js";
import { board, remembered } from "../table/board.js";
import { optionButtons, places, takeAnswers } from "../table/options.js";

export function showTraining(root, { game, signal }) {
  takeAnswers(root, signal);
  next();

  async function attempt(task) {
    if (root.ariaBusy === "true") return;
    root.ariaBusy = true;
    const error = await task().then(
      () => null,
      (refusal) => refusal,
    );
    root.ariaBusy = false;
    if (error?.status === OUT_OF_DATE) next();
    else if (error) redraw(root, failure(error.message, next));
  }

  function next() {
    attempt(async () => {
      const state = await get("puzzle");
      redraw(root, state.puzzle ? asking(state) : nothingLeft(state));
      scrollTo(0, 0);
    });
  }

  function asking(state) {
    const { puzzle } = state;
    const choose = (option) =>
      attempt(async () => {
        const reply = await post(`games/${puzzle.game}/puzzles/${puzzle.key}`, { option });
        redraw(root, answered({ ...state, solved: state.solved + reply.right }, option, reply));
        root.querySelector(".puzzle").scrollIntoView({ block: "nearest" });
      });
    return page(state, places(puzzle.options, choose), [
      puzzle.warning && h("p.tag.alert", sentence(puzzle.warning)),
      h("h2", puzzle.question),
      optionButtons(game, puzzle, choose),
    ]);
  }

  function answered(state, option, { right, decision }) {
    const verdict = right ? "Right" : "Not yet";
    const chosen = `You chose to ${decision.options[option].label}.`;
    announce(`${verdict}. ${chosen}`);
    return page(state, {}, [
      h(right ? "h2.headline" : "h2", verdict),
      h("p", chosen, !right && " This position will come back."),
      judgement(decision),
      h(
        "button.button.primary",
        { onclick: next, "data-landing": true, "data-plays": true },
        "Next",
      ),
    ]);
  }

  function page({ puzzle, solved, of }, taps, content) {
    const under = remembered(puzzle.table);
    const progress = h(
      "p.note",
      `Round ${puzzle.table.round} of one of your games. Solved: ${solved} of ${of}.`,
    );
    return h(
      "div.practice",
      board(game, puzzle, taps),
      h("section.panel.stack.puzzle", { "aria-label": "The puzzle" }, progress, content),
      under && h("section.panel", { "aria-label": "Under the piles" }, under),
    );
  }
}

function nothingLeft({ of }) {
  return h(
    "section.panel.stack.narrow",
    h("h2", of ? `All ${of} solved` : "Train on your own mistakes"),
    h(
      "p",
      "The costliest decisions of each game that you review become puzzles here, and come back until you get them right.",
    ),
    h("a.button.primary", { href: "#games", "data-landing": true }, "Review my games"),
    h("a.button", { href: "#practice" }, "Play a practice match"),
  );
}
