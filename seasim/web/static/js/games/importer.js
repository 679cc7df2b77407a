// Adding games from files, from a folder, or from pasted text.

import { post, upload } from "../api.js";
import { textBox } from "../controls.js";
import { counted, folded, h, problem, redraw, sentence, working } from "../dom.js";
import { keep, recall } from "../store.js";
import { pathOf, reviewAddress, title } from "./list.js";

const MAY_HOLD_A_GAME = /\.(html?|mht(ml)?|webarchive|jsonl?|txt|gz)$/i;
const STEPS = {
  "On a computer":
    "Press Ctrl+S or Cmd+S and choose “Webpage, Complete”, or in Safari “Web Archive”. If that makes a folder too, choose that folder here, since the game may be in it.",
  "On an iPhone":
    "In Safari, tap Share, Options, Web Archive, and then Save to Files. Choose that file here.",
  "On Android":
    "Let the replay run to its end, and tap the download arrow in Chrome's menu. Choose that file here. It keeps only the text of the log, which is enough for a base game in English.",
};

export function importer(onImported) {
  const report = h("div.stack", { role: "status" });
  const pasted = h("textarea", { rows: 3, "data-key": "pasted" });
  const chooser = (selector, words, webkitdirectory) => {
    const onchange = async ({ target }) => {
      const files = [...target.files].filter(
        (f) => !webkitdirectory || MAY_HOLD_A_GAME.test(f.name),
      );
      await importAll(files.map((file) => [file.webkitRelativePath || file.name, file]));
      target.value = "";
    };
    const input = h("input.unseen", { type: "file", multiple: true, webkitdirectory, onchange });
    return h(selector, words, input);
  };
  const importPasted = async () => {
    if (await importAll([["Pasted text", pasted.value]])) pasted.value = "";
  };
  return h(
    "section.panel.importer",
    { "aria-label": "Import" },
    h("div.ask", h("h2", "Import games"), chooser("label.button.primary", "Choose files", false)),
    h(
      "div.folds",
      folded(
        "From Board Game Arena",
        h(
          "p",
          "Open a finished game's replay, wait until the table has loaded, and save the page.",
        ),
        Object.entries(STEPS).map(([where, how]) => h("p", h("b", `${where}. `), how)),
        h("p.note", "These steps follow public descriptions: the live site is untested."),
        textBox("Your name there (optional)", recall("name"), (name) => keep("name", name)),
        chooser("label.button", "Choose a folder", true),
      ),
      folded(
        "Paste notes, a record or a log",
        h("label.field", h("span", "The text"), pasted),
        h("button.button", { onclick: importPasted }, "Import the text"),
      ),
    ),
    report,
  );

  /** One that fails does not stop the others. Returns whether all were read. */
  async function importAll(sources) {
    redraw(report, working("Importing"));
    report.ariaBusy = true;
    const path = `games/import?me=${encodeURIComponent(recall("name") ?? "")}`;
    const [lines, faults] = [[], []];
    for (const [name, content] of sources) {
      try {
        lines.push(told(name, await upload(path, content)));
      } catch (error) {
        faults.push(problem(`“${name}”: ${error.message}`));
      }
    }
    // Most files of a saved page's folder hold no game.
    const expected = lines.length > 0 && faults.length > 0 && sources[0][0].includes("/");
    redraw(
      report,
      !sources.length && problem("that folder has no saved page, log or record"),
      lines,
      expected ? folded(`${counted(faults.length, "file")} gave no game`, faults) : faults,
    );
    await onImported();
    report.ariaBusy = false;
    report.scrollIntoView({ block: "nearest" });
    return !faults.length;
  }

  function told(name, { results, notices }) {
    const [{ game, like }] = results;
    return [
      h("p", `“${name}”: ${outcomes(results)}.`),
      notices.map((notice) => h("p.note", sentence(notice))),
      results.filter((result) => result.like).map(offerToReplace),
      results.length === 1 && !like && reviewLink(game.id),
    ];
  }

  function offerToReplace({ game, like }) {
    const replace = async () => {
      try {
        await post(`${pathOf(like.id)}/replace`, { correction: game.id });
        redraw(box, h("p", "The new version has replaced the earlier one."), reviewLink(like.id));
        await onImported();
      } catch ({ message }) {
        box.append(problem(message));
      }
    };
    const both = () => redraw(box, h("p", "Both are kept."), reviewLink(game.id));
    const box = h(
      "div.stack",
      h("p", `It is now game ${game.number}. Is it a correction of this one, which is much alike?`),
      h("p", h("b", title(like))),
      h(
        "div.row.onward",
        h("button.button.primary", { onclick: replace }, `Replace game ${like.number}`),
        h("button.button", { onclick: both }, "Keep both"),
      ),
    );
    return box;
  }
}

const reviewLink = (id) => h("a.button.primary", { href: reviewAddress(id) }, "Review it");

function outcomes(results) {
  const numbers = (status) => results.filter((r) => r.status === status).map((r) => r.game.number);
  const named = (list) => `game${list.length > 1 ? "s" : ""} ${list.join(", ")}`;
  const [added, replaced, known] = ["added", "replaced", "known"].map(numbers);
  return [
    added.length && `${counted(added.length, "game")} added`,
    replaced.length && `it says more of ${named(replaced)}, now updated`,
    known.length && `here already as ${named(known)}`,
  ]
    .filter(Boolean)
    .join("; ");
}
