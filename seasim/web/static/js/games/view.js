// My games: practice matches, games followed at the table, and imports.

import { get, remove } from "../api.js";
import { counted, failure, h, problem, redraw, working } from "../dom.js";
import { importer } from "./importer.js";
import { gameRow } from "./list.js";
import { progress } from "./progress.js";
import { reviewAll } from "./reviewer.js";

const FIRST_PAGE = 20;

export function showGames(root, { signal }) {
  const list = h("section.panel.stack", { "aria-label": "My games" }, working("Loading"));
  const play = h("section.panel.stack", { "aria-label": "My play", hidden: true });
  let most = FIRST_PAGE;
  root.append(h("div.games", h("div.stack", play, list), importer(load)));
  load();

  async function load(trouble) {
    try {
      const [listing, found] = await Promise.all([get("games"), get("progress")]);
      draw(listing, trouble);
      play.hidden = !listing.games.length;
      redraw(play, h("h2", "My play"), progress(found), reviewAll(listing.games, signal, load));
    } catch (error) {
      redraw(
        list,
        failure(error.message, () => load()),
      );
    }
  }

  function deleteGame(id) {
    remove(`games/${id}`).then(
      () => load(),
      (error) => load(error.message),
    );
  }

  function draw({ games, unreadable }, trouble) {
    const showAll = () => {
      most = Infinity;
      draw({ games, unreadable });
    };
    redraw(
      list,
      h(
        "div.ask",
        h("h2", "My games"),
        games.length > 0 &&
          h("a.button", { href: "api/games/export", download: true }, "Export all"),
      ),
      trouble && problem(trouble),
      unreadable > 0 &&
        problem(
          `${counted(unreadable, "file")} in your games' folder cannot be read: damaged, or from a newer seasim`,
        ),
      games.length
        ? h(
            "ul.saved",
            games.slice(0, most).map((saved) => gameRow(saved, deleteGame)),
          )
        : h("p", "Nothing yet. The games that you play, follow or import are kept here."),
      games.length > most && h("button.button", { onclick: showAll }, `Show all ${games.length}`),
      h(
        "div.row.onward",
        h("a.button", { href: "#practice?new" }, "Play a practice match"),
        h("a.button", { href: "#follow?new" }, "Follow a game at the table"),
      ),
    );
  }
}
