// Asking about a position, and showing the reply. Nothing stays on show from an earlier position.

import { latestOnly, post } from "../api.js";
import { announce, h, problem, redraw, sentence, working } from "../dom.js";
import { callHelp } from "../learn/help.js";
import { clearFaults, showFault } from "./faults.js";
import { blamed, toRequest } from "./position.js";
import { breakdown, pointsLine, verdict } from "./verdict.js";

const IMPOSSIBLE = 422;
const PAUSE = 800; // milliseconds

export function answerer(root, game, thinkLonger) {
  const panel = h("section.panel.stack.answer", { "aria-label": "Advice", tabindex: -1 });
  const brief = h("button.brief", { onclick: reveal });
  const [points, sums] = [h("p.points"), h("div")];
  const [counting, advising] = [latestOnly(), latestOnly()];
  let current;
  return { panel, brief, points, sums, ask };

  function ask(position) {
    const question = (current = { position, request: toRequest(game, position) });
    clearFaults(root);
    redraw(points);
    redraw(sums);
    show("Thinking…", h("h2", "Thinking…"), working("Thinking"));
    panel.ariaBusy = true;
    counting(() => send(question, "points", showPoints));
  }

  async function send(question, path, then) {
    if (question !== current) return;
    try {
      const reply = await post(path, { ...question.request, flip: false });
      if (question === current) then(reply, question);
    } catch (error) {
      if (question !== current) return;
      if (error.status === IMPOSSIBLE) return refuse(error.reply);
      const retry = h("button.button", { onclick: () => ask(current.position) }, "Try again");
      show("No answer ›", h("h2", "No answer"), problem(error.message), retry);
    }
  }

  function showPoints(score, question) {
    redraw(points, pointsLine(score));
    redraw(sums, breakdown(score));
    if (score.fault) return refuse(score.fault);
    if (score.plain) return showPlain(score.plain);
    if (!score.obstacle) return advising(() => send(question, "advice", showAdvice));
    const [reason, calling] = [`${sentence(score.obstacle)}.`, !question.request.decision];
    const title = calling ? "STOP, LAST CHANCE or play on?" : "Nearly there";
    show(reason, h("h2", title), h("p.note", reason), calling && callHelp(game));
    announce(`${points.textContent}. ${reason}`);
  }

  function showPlain({ answer, reason }) {
    const line = [h("strong", sentence(answer)), " ", h("u", "Why?")];
    show(line, h("h2.headline", sentence(answer)), h("p", `${sentence(reason)}.`));
    announce(answer);
  }

  function showAdvice(advice, question) {
    const line = [h("strong", advice.headline), " ", h("u", "Why?")];
    const lookCloser = !question.request.thorough && thinkLonger;
    show(line, verdict(game, advice, lookCloser, () => flip(question)));
    announce(advice.verdict);
  }

  /** Only once the taps have paused, so that it holds up no answer. */
  async function flip(question) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    return question === current && root.isConnected ? post("advice", question.request) : {};
  }

  function refuse({ error, causes = [] }) {
    const beside = showFault(root, error, blamed(game, current.position, causes));
    const words = beside ? h("p.note", `${sentence(error)}.`) : problem(error);
    show("This cannot be. See why ›", h("h2", "This cannot be"), words);
  }

  function show(line, ...content) {
    redraw(brief, line);
    redraw(panel, content);
    panel.ariaBusy = false;
  }

  function reveal() {
    const fault = root.querySelector(".fault");
    (fault ?? panel).scrollIntoView({ block: fault ? "center" : "start" });
    panel.focus({ preventScroll: true });
  }
}
