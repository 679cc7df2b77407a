// Review: of the saved game that the address names, or else of the one last played.

import { get, post } from "../api.js";
import { menu } from "../controls.js";
import { announce, failure, h, problem, redraw, sentence } from "../dom.js";
import { lastPlayed } from "../games/latest.js";
import { title } from "../games/list.js";
import { open, report } from "./report.js";
import { requestReview } from "./request.js";

export function showReview(root, { game, query, remember, signal }) {
  const panel = (...content) => h("section.panel.stack.narrow", content);
  const allGames = () => h("a.button", { href: "#games" }, "My games");
  root.classList.add("stack", "review");
  attempt(async () => {
    const id = query.get("match") ?? (await lastPlayed())?.id;
    if (!id) return location.replace("#games");
    const saved = await get(`games/${encodeURIComponent(id)}`);
    remember(`match=${id}`);
    if (saved.seat === null) askWho(saved);
    else await review(saved, saved.seat);
    open({ number: query.get("decision") });
  });

  async function attempt(task) {
    root.ariaBusy = true;
    try {
      await task();
    } catch ({ status, message }) {
      const final = status === 404 || status === 422;
      if (!signal.aborted)
        redraw(
          root,
          final ? panel(problem(message), allGames()) : failure(message, () => attempt(task)),
        );
    }
    root.ariaBusy = false;
  }

  function askWho(saved) {
    const player = (name, seat) =>
      h("button.button", { onclick: () => attempt(() => review(saved, seat)) }, sentence(name));
    redraw(
      root,
      panel(h("h2", "Which player are you?"), h("p.note", title(saved)), saved.names.map(player)),
    );
  }

  async function review(saved, seat) {
    const meter = h("progress", { "aria-label": "Reviewing" });
    redraw(root, panel(h("h2", "Weighing every decision…"), h("p.note", title(saved)), meter));
    const answer = await requestReview(saved.id, seat, meter, signal);
    const seats = saved.seats.map((other) => [other, sentence(saved.names[other])]);
    const change = (other) => attempt(() => review(saved, Number(other)));
    const source = h(
      "section.panel.row.source",
      { "aria-label": "The game" },
      h("b", title({ ...saved, seat })),
      seats.length > 1 &&
        menu(saved.kind === "imported" ? "You are" : "Decisions of", seats, seat, change),
      answer.review.errors > 0 && h("a.button", { href: "#train" }, "Train"),
      allGames(),
    );
    const lookCloser = ({ number }) =>
      post(`games/${saved.id}/decisions/${number}/hint?seat=${seat}`);
    redraw(root, source, report(game, answer, lookCloser));
    announce(answer.findings[0]);
  }
}
