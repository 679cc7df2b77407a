// The saved games, each with what can be done with it.

import { confirm } from "../dialog.js";
import { counted, h, problem, sentence } from "../dom.js";
import { toolbar } from "../keys.js";

const KINDS = { practice: "Practice", followed: "At the table", imported: "Imported" };
const RESUMED_AT = { practice: "#practice?match=", followed: "#follow?game=" };
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const when = (seconds) => WHEN.format(1000 * seconds);

export const pathOf = (id) => `games/${encodeURIComponent(id)}`;
export const reviewAddress = (id) => `#review?match=${encodeURIComponent(id)}`;

export function title(saved) {
  const why = saved.ending ? ` (${saved.ending})` : "";
  return `${saved.number ? `Game ${saved.number}: ` : ""}${result(saved)}${why}`;
}

function result({ names, seat, totals, winners }) {
  if (seat === null) return `${names.map(sentence).join(" v ")}, ${totals.join(" to ")}`;
  const others = (list) => list.toSpliced(seat, 1);
  const score = `${totals[seat]} to ${Math.max(...others(totals))}`;
  return `${outcome(seat, winners)} ${score} against ${others(names).join(", ")}`;
}

function outcome(seat, winners) {
  if (!winners) return "Unfinished at";
  if (!winners.length) return "Ended early at";
  if (!winners.includes(seat)) return "Lost";
  return winners.length > 1 ? "Tied" : "Won";
}

export function gameRow(saved, remove) {
  const { id, kind, date, started, expansions, errors, winners, partial, outdated } = saved;
  const facts = [
    date === null ? `Imported on ${when(started)}` : `${KINDS[kind]} · ${when(date)}`,
    ...expansions.map((name) => `Extra ${sentence(name)}`),
    partial && "partly followed, so not counted in My play",
    errors !== null && counted(errors, "error"),
    outdated && "to be reviewed again",
  ];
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
          { href: RESUMED_AT[kind] + encodeURIComponent(id) },
          winners ? "Open" : "Resume",
        ),
      h("a.button", { href: reviewAddress(id) }, "Review"),
      h("a.button", { href: `api/${pathOf(id)}/export`, download: true }, "Export"),
      deleteButton(`${title(saved)}. Its review and puzzles go too.`, () => remove(id)),
    ),
  );
}

export function damagedRow({ id, file, names, changed }, remove) {
  const which = names.length ? `The game of ${names.join(" and ")}` : "A game";
  return h(
    "li",
    h(
      "div.stack",
      problem(`${which} cannot be read: its file is damaged, or is from a newer seasim`),
      h("p.note", file, changed && ` · ${when(changed)}`),
    ),
    toolbar(
      "div.row",
      file,
      h("a.button", { href: `api/${pathOf(id)}/file`, download: true }, "Save the file"),
      deleteButton(`${file} goes for good.`, () => remove(id)),
    ),
  );
}

function deleteButton(words, remove) {
  const onclick = () => confirm("Delete this game?", words, "Delete it", remove);
  return h("button.button", { onclick }, "Delete");
}
