// Reviewing, one after another, all the games that still need it.

import { counted, h, problem, redraw } from "../dom.js";
import { requestReview } from "../review/request.js";

const NOTHING_TO_REVIEW = 422;

export function reviewAll(games, signal, onDone) {
  const waiting = games.filter(
    ({ errors, seat, reviewable }) => errors === null && seat !== null && reviewable,
  );
  if (!waiting.length) return null;
  const button = () =>
    h("button.button.primary", { onclick }, `Review ${counted(waiting.length, "game")}`);
  const box = h("div.stack", button());
  return box;

  async function onclick() {
    box.ariaBusy = true;
    const skipped = [];
    for (const [at, { id }] of waiting.entries()) {
      const meter = h("progress", { "aria-label": "Reviewing" });
      redraw(box, h("p", `Reviewing game ${at + 1} of ${waiting.length}…`), meter);
      try {
        await requestReview(id, null, meter, signal);
      } catch (error) {
        if (error.status === NOTHING_TO_REVIEW) skipped.push(error.message);
        else {
          box.ariaBusy = false;
          return redraw(box, problem(error.message), button());
        }
      }
    }
    await onDone(
      skipped.length > 0 && `${counted(skipped.length, "game")} left out: ${skipped[0]}`,
    );
  }
}
