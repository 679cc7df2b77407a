// The entries so far, putting one right, and the ways on for a user who has lost track.

import { confirm, dialog } from "../dialog.js";
import { counted, h } from "../dom.js";
import { toolbar } from "../keys.js";

const closing = (label, onclick) => h("button.button", { onclick, "data-closes": true }, label);
export const link = (label, onclick) => h("button.link", { onclick, "data-key": label }, label);

/** With a `seat`, only that player's entries. */
export function chooseEntry({ log }, edit, seat = null) {
  const lines = log.filter((line) => seat === null || line.seat === seat).reverse();
  const entry = (line) =>
    h("button.entry", { onclick: () => correct(line, edit), "data-closes": true }, line.text);
  const round = (number) => [
    h("h3", `Round ${number}`),
    lines.filter((line) => line.round === number).map(entry),
  ];
  const rounds = [...new Set(lines.map((line) => line.round))].map(round);
  dialog("Which entry is wrong?", toolbar("div.entries", "The latest first", rounds));
}

function correct({ at, text, asked }, edit) {
  dialog(
    "Correct an entry",
    h("p", h("b", text)),
    asked && closing("Enter it again", () => edit("replace", at)),
    closing("Add something after it", () => edit("insert", at)),
    asked && closing("Remove it", () => edit("remove", at)),
    h("p.note", "Later entries stay as they are. If one no longer fits, you are asked about it."),
  );
}

export function correcting({ sort, entry, changed, waiting, rounds }, edit) {
  const words = {
    replace: ["In place of: ", h("b", entry)],
    insert: entry ? ["Before: ", h("b", entry)] : "Add what is missing.",
    misfit: ["This no longer fits here: ", h("b", entry), ` ${changed || ""} Say what happened, or drop it.`],
  };
  const entries = waiting === 1 ? "1 entry" : `${waiting} entries`;
  const dropAll = () =>
    confirm(
      "Drop all from here?",
      `${entries} will go${rounds ? `, including ${counted(rounds, "whole round")}` : ""}, and so will any puzzles from them.`,
      `Drop ${entries}`,
      () => edit("drop-all"),
    );
  return h(
    "div.correcting",
    { role: "status" },
    h("p", words[sort]),
    h(
      "div.helps",
      link("Cancel the correction", () => edit("cancel")),
      sort === "misfit" && link("Drop it", () => edit("drop")),
      sort === "misfit" && waiting > 1 && link("Drop all from here", dropAll),
    ),
  );
}

/** What the server had against the last tap, and where the mistake may lie instead. */
export function refused(state, edit) {
  const { text, entry, seat } = state.refusal;
  const line = state.log.find(({ at }) => at === entry);
  const open = state.correction?.sort !== "replace";
  return h(
    "div.problem",
    { role: "alert" },
    h("p", text, line && [" You entered: ", h("b", line.text)]),
    open && line && link("Correct that entry", () => correct(line, edit)),
    open && !line && link("Correct an earlier entry", () => chooseEntry(state, edit, seat)),
  );
}

export function lostTrack({ ways_on: ways, between_rounds: between, log, result }, edit) {
  const begun = log.length > 0;
  const words = {
    table: [
      !begun ? "It is the first round" : `Pick ${result ? "the next round" : "it"} up from the table`,
      "Say what lies there at the start of a go, before any call. Advice goes on from that.",
    ],
    join: ["It is a later round", "Give the totals so far, and then what lies on the table."],
    skip: [
      between ? "Skip a whole round" : "Skip to the end of the round",
      "When it is over, give only what each player scored.",
    ],
    abandon: ["End the game here", "It is kept, as neither won nor lost."],
  };
  const way = (name) => [closing(words[name][0], () => edit(name)), h("p.note", words[name][1])];
  const title = begun ? "Lost track?" : "Already playing?";
  return ways.length > 0 && link(title, () => dialog(title, ways.map(way)));
}
