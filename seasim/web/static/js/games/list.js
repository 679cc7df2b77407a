// The saved games, each with what can be done with it.

import { confirm } from "../dialog.js";
import { counted, h, sentence } from "../dom.js";
import { toolbar } from "../keys.js";

const KINDS = { practice: "Practice", followed: "At the table", imported: "Imported" };
const RESUMED_AT = { practice: "#practice?match=", followed: "#follow?game=" };
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function title({ names, seat, totals, winners }) {
  if (seat === null) return `${names.map(sentence).join(" v ")}, ${totals.join(" to ")}`;
  const others = (list) => list.toSpliced(seat, 1);
  const tied = winners?.length > 1 ? "Tied" : "Won";
  const state = !winners?.length ? "Unfinished at" : winners.includes(seat) ? tied : "Lost";
  return `${state} ${totals[seat]} to ${Math.max(...others(totals))} against ${others(names).join(", ")}`;
}

export function gameRow(saved, remove) {
  const { id, kind, played, expansions, errors, winners } = saved;
  const facts = [
    KINDS[kind],
    WHEN.format(1000 * played),
    ...expansions.map((name) => `Extra ${sentence(name)}`),
    errors !== null && counted(errors, "error"),
  ];
  const askFirst = () =>
    confirm(
      "Delete this game?",
      `${title(saved)}. Its review and puzzles go too.`,
      "Delete it",
      () => remove(id),
    );
  const resumable = kind in RESUMED_AT && (!winners || kind === "followed");
  return h(
    "li",
    h("div", h("b", title(saved)), h("p.note", facts.filter(Boolean).join(" · "))),
    toolbar(
      "div.row",
      title(saved),
      resumable &&
        h(
          winners ? "a.button" : "a.button.primary",
          { href: RESUMED_AT[kind] + id },
          winners ? "Open" : "Resume",
        ),
      h("a.button", { href: `#review?match=${id}` }, "Review"),
      h("a.button", { href: `api/games/${id}/export`, download: true }, "Export"),
      h("button.button", { onclick: askFirst }, "Delete"),
    ),
  );
}
