// Adding games from files, or from pasted text.

import { upload } from "../api.js";
import { textBox } from "../controls.js";
import { counted, h, problem, redraw, sentence, working } from "../dom.js";
import { keep, recall } from "../store.js";

export function importer(onImported) {
  const report = h("div.stack", { role: "status" });
  const pasted = h("textarea", { rows: 3, "data-key": "pasted" });
  const onchange = async ({ target }) => {
    await importAll([...target.files].map((file) => [file.name, file]));
    target.value = "";
  };
  const importPasted = async () => {
    if (await importAll([["Pasted text", pasted.value]])) pasted.value = "";
  };
  return h(
    "section.panel.stack",
    { "aria-label": "Import" },
    h("h2", "Import games"),
    h(
      "p.note",
      "From Board Game Arena: open a finished game's replay, save the page with Ctrl+S, and choose that file. seasim's own records and typed notes work too.",
    ),
    textBox("Your name in those games (optional)", recall("name"), (name) => keep("name", name)),
    h(
      "label.button",
      "Choose files",
      h("input.unseen", { type: "file", multiple: true, onchange }),
    ),
    h("label.field", h("span", "Or paste a log, a record or notes"), pasted),
    h("button.button", { onclick: importPasted }, "Import the text"),
    report,
  );

  /** One that fails does not stop the others. Returns whether all were read. */
  async function importAll(sources) {
    redraw(report, working("Importing"));
    report.ariaBusy = true;
    const path = `games/import?me=${encodeURIComponent(recall("name") ?? "")}`;
    const lines = [];
    let read = 0;
    for (const [name, content] of sources) {
      try {
        lines.push(told(name, await upload(path, content)));
        read += 1;
      } catch (error) {
        lines.push(problem(`“${name}”: ${error.message}`));
      }
    }
    redraw(report, lines);
    await onImported();
    report.ariaBusy = false;
    return read === sources.length;
  }
}

function told(name, { games, added, notices }) {
  const known = games.length - added;
  return [
    h(
      "p",
      `“${name}”: ${counted(added, "game")} added${known ? `, and ${known} here already` : ""}.`,
    ),
    notices.map((notice) => h("p.note", sentence(notice))),
    games.length === 1 && h("a.button.primary", { href: `#review?match=${games[0]}` }, "Review it"),
  ];
}
