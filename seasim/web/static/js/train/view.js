// Train: one's own costly positions, of all games, of one game or of one habit.

import { get, OUT_OF_DATE, post } from "../api.js";
import { announce, counted, failure, folded, h, redraw, sentence, working } from "../dom.js";
import { pathOf, reviewAddress, title } from "../games/list.js";
import { judgement } from "../review/decisions.js";
import { requestReview } from "../review/request.js";
import { board, remembered } from "../table/board.js";
import { optionButtons, places, takeAnswers } from "../table/options.js";

const GAP = 12; // pixels
const DAY = 86_400;
const NOTHING_TO_REVIEW = 422;
const MOST_PASSED = 200;

export function showTraining(root, { game, query, signal }) {
  const scope = [...query].filter(([key]) => key === "game" || key === "habit");
  const reviewed = new Set();
  let passed = []; // skipped or answered, since the user last went through them
  let skipped = false;
  let early = false;
  takeAnswers(root, signal);
  root.append(working("Loading"));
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
    else if (error)
      redraw(
        root,
        failure(error.message, () => attempt(task)),
      );
  }

  function next() {
    attempt(async () => {
      let state = await ask();
      while (!state.puzzle && (await reviewAgain(state.outdated))) state = await ask();
      if (!state.puzzle && state.due && !skipped && !early) {
        passed = []; // only wrong answers are left
        state = await ask();
      }
      redraw(root, state.puzzle ? asking(state) : nothingLeft(state));
      scrollTo(0, 0);
      showMyCards();
    });
  }

  /** On a phone the answers lie over the end of the table, where one's own cards are. */
  function showMyCards() {
    const bottom = root.querySelector(".mine")?.getBoundingClientRect().bottom;
    const answers = root.querySelector(".puzzle");
    if (answers && getComputedStyle(answers).position === "sticky")
      scrollBy(0, bottom + GAP - answers.getBoundingClientRect().top);
  }

  function ask() {
    const others = passed.slice(-MOST_PASSED).map((id) => ["passed", id]);
    return get(`puzzle?${new URLSearchParams([...scope, ...others, ["early", early]])}`);
  }

  /** Returns whether there was one to try. */
  async function reviewAgain(outdated) {
    const [id, ...more] = outdated.filter((each) => !reviewed.has(each));
    if (!id) return false;
    const meter = h("progress", { "aria-label": "Reviewing" });
    const why = "The game or seasim's judge has changed since. What you solved stays solved.";
    const heading = h("h2", `Reviewing ${counted(more.length + 1, "game")} again…`);
    redraw(root, h("section.panel.stack.narrow", heading, h("p.note", why), meter));
    await requestReview(id, null, meter, signal).catch((error) => {
      if (error.status !== NOTHING_TO_REVIEW) throw error;
    });
    return reviewed.add(id);
  }

  function asking(state) {
    const { puzzle } = state;
    const choose = (option) =>
      attempt(async () => {
        const reply = await post(`${pathOf(puzzle.game.id)}/puzzles/${puzzle.key}`, { option });
        const solved = state.solved + reply.right - puzzle.solved;
        passed.push(puzzle.id);
        redraw(root, answered({ ...state, solved }, option, reply));
        root.querySelector(".puzzle").scrollIntoView({ block: "start" });
      });
    const skip = () => {
      passed.push(puzzle.id);
      skipped = true;
      next();
    };
    return page(state, places(puzzle.options, choose), false, [
      puzzle.warning && h("p.tag.alert", sentence(puzzle.warning)),
      h(
        "div.ask",
        h("h2", puzzle.question),
        h("button.button", { onclick: skip, "data-plays": true }, "Skip"),
      ),
      optionButtons(game, puzzle, choose),
    ]);
  }

  function answered(state, option, { right, due, decision }) {
    const verdict = right ? "Right" : "Not yet";
    const chosen = `You chose to ${decision.options[option].label}.`;
    announce(`${verdict}. ${chosen}`);
    return page(state, {}, true, [
      h(
        "div.ask",
        h(right ? "h2.headline" : "h2", verdict),
        h(
          "button.button.primary",
          { onclick: next, "data-landing": true, "data-plays": true },
          "Next",
        ),
      ),
      h("p", `${chosen} This position will come back ${right ? inDays(due) : "soon"}.`),
      judgement(decision),
    ]);
  }

  /** A habit's name can give the answer away, so unless the user chose it, it is a hint. */
  function page({ puzzle, solved, of }, taps, isAnswered, content) {
    const under = remembered(puzzle.table);
    const habit = puzzle.habit && h("p", h("b", "The habit: "), `${puzzle.habit}.`);
    const from = `${title(puzzle.game)}, round ${puzzle.table.round}`;
    const source = h(
      "section.panel.origin",
      { "aria-label": "Where it is from" },
      h(
        "p.note",
        `${from}. Solved: ${solved} of ${of}.`,
        puzzle.solved && " You solved this before.",
      ),
      isAnswered || query.has("habit") ? habit : habit && folded("A hint: the habit", habit),
    );
    return h(
      "div.stack",
      source,
      h(
        "div.practice",
        board(game, isAnswered ? puzzle : { ...puzzle, drawn: [] }, taps), // the options show those
        h(
          `section.panel.stack.puzzle${isAnswered ? "" : ".open"}`,
          { "aria-label": "The puzzle" },
          content,
        ),
        under && h("section.panel", { "aria-label": "Under the piles" }, under),
      ),
    );
  }

  function nothingLeft({ solved, of, askable, due, next_due: nextDue }) {
    const again = () => {
      [passed, skipped, early] = [[], false, !due || early];
      next();
    };
    const none = scope.length ? "No puzzles here" : "Train on your own mistakes";
    const words = of
      ? nextDue && `The next one comes back ${inDays(nextDue)}.`
      : "The costliest decisions of each game that you review become puzzles here. They come back until you get them right, and then at growing intervals.";
    return h(
      "section.panel.stack.narrow",
      h("h2", !of ? none : solved < of ? `${solved} of ${of} solved` : `All ${of} solved`),
      words && h("p", words),
      askable > 0 &&
        h(
          "button.button",
          { onclick: again },
          due && !early ? "Try the rest" : "Go through them again",
        ),
      query.has("game") &&
        h("a.button", { href: reviewAddress(query.get("game")) }, "Back to the review"),
      scope.length > 0 && h("a.button", { href: "#train" }, "Train on all my games"),
      h("a.button.primary", { href: "#games", "data-landing": true }, "My games"),
    );
  }
}

function inDays(seconds) {
  const days = Math.round((seconds - Date.now() / 1000) / DAY);
  return days < 1 ? "within a day" : days === 1 ? "tomorrow" : `in ${days} days`;
}
