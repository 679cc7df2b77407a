// Advice: tap a position, and the answer follows by itself.

import { latestOnly, post } from "../api.js";
import { announce, counted, h, problem, redraw, sentence, working } from "../dom.js";
import { details } from "./details.js";
import { picker, tapped } from "./picker.js";
import { fromQuery, isPile, tidied, toQuery, toRequest, zones } from "./position.js";
import { breakdown, headline, pointsLine, verdict } from "./verdict.js";

export function showAdvice(root, { game, query, remember }) {
  let position = fromQuery(query);
  let zone = "hand";
  const past = [];
  const [counting, advising] = [latestOnly(), latestOnly()];

  const deck = h("section.panel.stack.picker", { "aria-label": "The deck" });
  const chosen = h("div.chosen");
  const sums = h("div");
  const answer = h("section.panel.stack.answer", { "aria-label": "Advice", tabindex: -1 });
  const form = h("section.panel.stack", { "aria-label": "The table" });
  const points = h("p.points");
  const brief = h("button.brief", { onclick: showAnswer });
  const undoButton = h("button.button", { onclick: undo }, "Undo");
  const clearButton = h("button.button", { onclick: clear }, "Clear");
  const dock = h("div.dock", h("div.summary", points, brief), undoButton, clearButton);
  const yours = h("section.panel.stack.yours", { "aria-label": "Tapped cards" }, chosen, sums);
  root.append(h("div.advice", h("div.stack", deck, yours), h("div.stack", dock, answer, form)));
  draw();

  function change(changes, options) {
    past.push(position);
    position = tidied({ ...position, thorough: null, ...changes }, game);
    draw(options);
  }

  function add(name) {
    const into = zone;
    if (isPile(into)) zone = "hand";
    change({ [into]: isPile(into) ? [name] : [...position[into], name] });
  }

  function remove(from, at) {
    change({ [from]: position[from].filter((_, other) => other !== at) });
  }

  // A position that came in the address has no past, but its last card can still go back.
  function undo() {
    position = past.pop() ?? { ...position, thorough: null, hand: position.hand.slice(0, -1) };
    draw();
  }

  function clear() {
    const { players, expansions } = position;
    zone = "hand";
    change({ ...fromQuery(new URLSearchParams()), players, expansions });
  }

  function showAnswer() {
    answer.scrollIntoView({ behavior: "smooth" });
    answer.focus({ preventScroll: true });
  }

  function drawDeck() {
    const chooseZone = (key) => {
      zone = key;
      drawDeck();
    };
    redraw(deck, picker(game, position, zone, { chooseZone, add }));
  }

  function draw({ keepForm = false } = {}) {
    if (!zones(position).some(([key]) => key === zone)) zone = "hand";
    remember(toQuery(position));
    drawDeck();
    redraw(chosen, tapped(position, remove));
    const type = (changes) => change(changes, { keepForm: true });
    if (!keepForm) redraw(form, details(game, position, { change, type }));
    undoButton.disabled = !past.length && !position.hand.length;
    answer.ariaBusy = true;
    counting(() => ask(position, "points", showPoints));
  }

  /** Answers about any position but the present one are dropped. */
  async function ask(about, path, show) {
    if (about !== position) return;
    try {
      const reply = await post(path, toRequest(about));
      if (about === position) show(reply, about);
    } catch (error) {
      if (about === position) settle(sentence(error.message), problem(error.message));
    }
  }

  function showPoints(score, about) {
    redraw(points, pointsLine(score));
    redraw(sums, breakdown(score));
    if (score.obstacle) {
      const reason = `${sentence(score.obstacle)}.`;
      settle(reason, h("h2", "STOP, LAST CHANCE or play on?"), h("p.note", reason));
      announce(`${counted(score.points, "point")}. ${reason}`);
      return;
    }
    brief.textContent = "Thinking…";
    if (about.thorough || !answer.querySelector(".chances"))
      redraw(answer, h("h2", "Thinking…"), working("Thinking"));
    advising(() =>
      ask(about, "advice", (advice) => {
        settle(
          h("strong", `${headline(advice)} ›`),
          verdict(advice, about.thorough ? null : () => change({ thorough: "yes" })),
        );
        announce(`${counted(score.points, "point")}. ${advice.verdict}`);
      }),
    );
  }

  function settle(line, ...content) {
    redraw(brief, line);
    redraw(answer, content);
    answer.ariaBusy = false;
  }
}
