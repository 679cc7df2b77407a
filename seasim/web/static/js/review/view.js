// Review: of the practice match that the address names, or of a record from a file.

import { fetchFile, postForLines } from "../api.js";
import { menu, textBox } from "../controls.js";
import { announce, h, problem, redraw } from "../dom.js";
import { report } from "./report.js";

let last = null; // so that coming back from another view does not start again

export function showReview(root, { game, query, remember, signal }) {
  const bar = h("section.panel.row.source", { "aria-label": "The record" });
  const body = h("div.stack");
  root.append(h("div.stack.review", bar, body));
  let stop = new AbortController();
  signal.addEventListener("abort", () => stop.abort());

  const match = query.get("match");
  if (last && last.source.match === match) show(last.source, last.answer);
  else if (match) review({ match, number: 1 });
  else invite();

  function invite(trouble) {
    bar.hidden = true;
    redraw(
      body,
      h(
        "section.panel.stack.narrow",
        h("h2", "Review a match"),
        h(
          "p",
          "See what each decision cost against the best option, and how the chance to win rose and fell.",
        ),
        trouble && problem(trouble),
        chooser("label.button.primary", "Open a record"),
        h("a.button", { href: "#practice" }, "Play a practice match"),
        h(
          "p.note",
          "Records come from practice matches, and from ",
          h("code", "seasim run --record"),
          ".",
        ),
      ),
    );
  }

  function chooser(selector, label) {
    const onchange = ({ target }) => {
      remember(null);
      if (target.files[0]) review({ match: null, file: target.files[0], number: 1 });
    };
    return h(selector, label, h("input.unseen", { type: "file", onchange }));
  }

  async function review(source) {
    stop.abort();
    const mine = (stop = new AbortController());
    const meter = h("progress", { "aria-label": "Reviewing" });
    redraw(body, h("section.panel.stack.narrow", h("h2", "Weighing every decision…"), meter));
    try {
      source.file ??= await fetchFile(`matches/${encodeURIComponent(source.match)}/record`);
      const path = `review?game=${source.number}${source.seat ? `&seat=${source.seat}` : ""}`;
      for await (const line of postForLines(path, source.file, mine.signal)) {
        if (line.review) return show(source, line);
        Object.assign(meter, { max: line.of, value: line.done });
      }
      throw new Error("The review was cut short. Is “seasim serve” still running?");
    } catch (error) {
      if (mine.signal.aborted) return;
      if (last?.source.file === source.file) redraw(body, problem(error.message));
      else invite(error.message);
    }
  }

  function show(source, answer) {
    last = { source, answer };
    bar.hidden = false;
    const seats = answer.names.map((name, seat) => [seat, name]);
    const number = textBox("Match in the file", source.number, () => {}, { inputmode: "numeric" });
    number.addEventListener("change", ({ target }) =>
      review({ ...source, seat: null, number: Number(target.value) }),
    );
    redraw(
      bar,
      menu("Decisions of", seats, answer.review.seat, (seat) => review({ ...source, seat })),
      !source.match && number,
      source.match &&
        h(
          "a.button",
          {
            href: `api/matches/${source.match}/record`,
            download: true,
            "aria-label": "Download the record",
          },
          "Download",
        ),
      chooser("label.button", "Open a file"),
    );
    redraw(body, report(game, answer));
    announce(answer.findings[0]);
  }
}
