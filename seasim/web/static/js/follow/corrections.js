// The entries so far, and putting one right.

import { dialog } from "../dialog.js";
import { h } from "../dom.js";
import { toolbar } from "../keys.js";

const closing = (label, onclick) => h("button.button", { onclick, "data-closes": true }, label);

export function chooseEntry({ log }, edit) {
  const rounds = [...new Set(log.map(({ round }) => round))].reverse();
  const entry = (line) =>
    h("button.entry", { onclick: () => correct(line, edit), "data-closes": true }, line.text);
  const round = (number) => [
    h("h3", `Round ${number}`),
    log
      .filter((line) => line.round === number)
      .reverse()
      .map(entry),
  ];
  dialog("Which entry is wrong?", toolbar("div.entries", "The latest first", rounds.map(round)));
}

function correct({ at, text, asked }, edit) {
  dialog(
    "Correct an entry",
    h("p", h("b", text)),
    asked && closing("Enter it again", () => edit("replace", at)),
    closing("Add something after it", () => edit("insert", at)),
    asked && closing("Remove it", () => edit("remove", at)),
    h("p.note", "The later entries are kept, as far as they still fit."),
  );
}

export function correcting({ sort, entry }, edit) {
  const button = (label, name) => h("button.link", { onclick: () => edit(name) }, label);
  const words = {
    replace: ["In place of: ", h("b", entry)],
    insert: entry ? ["Before: ", h("b", entry)] : "Add what is missing.",
    misfit: ["This no longer fits as it is: ", h("b", entry), " Say what happened here."],
  };
  return h(
    "div.correcting",
    { role: "status" },
    h("p", words[sort]),
    h(
      "div.helps",
      button("Cancel the correction", "cancel"),
      sort === "misfit" && [button("Drop it", "drop"), button("Drop all from here", "drop-all")],
    ),
  );
}
