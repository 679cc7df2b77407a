// Review: of the saved game that the address names, or else of the one last played.

import { get, post } from "../api.js";
import { menu } from "../controls.js";
import { announce, failure, h, problem, redraw, sentence } from "../dom.js";
import { lastPlayed } from "../games/latest.js";
import { pathOf, title } from "../games/list.js";
import { open, report } from "./report.js";
import { requestReview } from "./request.js";

export function showReview(root, { game, query, remember, signal }) {
  const panel = (...content) => h("section.panel.stack.narrow", content);
  const allGames = () => h("a.button", { href: "#games" }, "My games");
  root.classList.add("stack", "review");
  attempt(async () => {
    const id = query.get("match") ?? (await lastPlayed())?.id;
    if (!id) return location.replace("#games");
    const saved = await get(pathOf(id));
    remember(`match=${encodeURIComponent(id)}`);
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
      h("button.button", { onclick: () => takeSeat(saved, seat) }, sentence(name));
    redraw(
      root,
      panel(h("h2", "Which player are you?"), h("p.note", title(saved)), saved.names.map(player)),
    );
  }

  function takeSeat({ id }, seat) {
    attempt(async () => review(await post(`${pathOf(id)}/seat`, { seat }), seat));
  }

  /** Another seat than the user's is only looked at. */
  async function review(saved, seat) {
    const meter = h("progress", { "aria-label": "Reviewing" });
    redraw(root, panel(h("h2", "Weighing every decision…"), h("p.note", title(saved)), meter));
    const answer = await requestReview(saved.id, seat, meter, signal);
    const seats = saved.seats.map((other) => [other, sentence(saved.names[other])]);
    const change = (other) => attempt(() => review(saved, Number(other)));
    const own = seat === saved.seat;
    const name = sentence(saved.names[seat]);
    const train = { href: `#train?game=${encodeURIComponent(saved.id)}` };
    const source = h(
      "section.panel.row.source",
      { "aria-label": "The game" },
      h("b", title(saved)),
      seats.length > 1 && menu("Decisions of", seats, seat, change),
      own && answer.review.errors > 0 && h("a.button", train, "Train"),
      allGames(),
      !own && h("p.note", `All below is as ${name} saw it, and does not count as your play.`),
      !own &&
        saved.kind === "imported" &&
        h("button.link", { onclick: () => takeSeat(saved, seat) }, `I am ${name}`),
    );
    const lookCloser = ({ number }) =>
      post(`${pathOf(saved.id)}/decisions/${number}/hint?seat=${seat}`);
    redraw(root, source, report(game, answer, lookCloser));
    announce(answer.findings[0]);
  }
}
