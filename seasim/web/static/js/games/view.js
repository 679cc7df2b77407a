// My games: practice matches, games followed at the table, and imports.

import { get, remove } from "../api.js";
import { failure, h, problem, redraw, working } from "../dom.js";
import { showDevices } from "./devices.js";
import { importer } from "./importer.js";
import { damagedRow, gameRow, pathOf } from "./list.js";
import { progress } from "./progress.js";
import { reviewAll } from "./reviewer.js";

const FIRST_PAGE = 6;

export function showGames(root, { query, remember, signal }) {
  const list = h("section.panel.stack.list", { "aria-label": "My games" }, working("Loading"));
  const play = h("section.panel.stack.my-play", { "aria-label": "My play", hidden: true });
  let most = FIRST_PAGE;
  root.append(h("div.games", importer(load), list, play));
  load();
  if (query.has("link")) {
    remember("");
    showDevices(load, query.get("link"));
  }

  async function load(trouble) {
    try {
      const listing = await get("games");
      draw(listing, trouble);
      play.hidden = !listing.games.length;
    } catch ({ message }) {
      return redraw(
        list,
        failure(message, () => load()),
      );
    }
    loadPlay();
  }

  async function loadPlay() {
    if (!play.firstChild) redraw(play, working("Loading"));
    try {
      redraw(play, h("h2", "My play"), progress(await get("progress")));
    } catch ({ message }) {
      redraw(play, failure(message, loadPlay));
    }
  }

  function deleteGame(id) {
    remove(pathOf(id)).then(
      () => load(),
      (error) => load(error.message),
    );
  }

  function draw({ games, damaged }, trouble) {
    const showAll = () => {
      most = Infinity;
      draw({ games, damaged });
    };
    const button = (words, onclick) => h("button.button", { onclick }, words);
    redraw(
      list,
      h(
        "div.ask",
        h("h2", "My games"),
        games.length > 0 && button("My play", () => play.scrollIntoView()),
        button("Devices", () => showDevices(load)),
      ),
      trouble && problem(trouble),
      reviewAll(games, signal, load),
      games.length + damaged.length > 0
        ? h(
            "ul.saved",
            damaged.map((file) => damagedRow(file, deleteGame)),
            games.slice(0, most).map((saved) => gameRow(saved, deleteGame)),
          )
        : h(
            "p",
            "Nothing yet. The games that you play, follow or import are kept here. If yours are on another device, choose Devices.",
          ),
      h(
        "div.row.onward",
        games.length > most && button(`Show all ${games.length}`, showAll),
        games.length > 0 &&
          h("a.button", { href: "api/games/export", download: true }, "Export all"),
        h("a.button", { href: "#practice?new" }, "Play a practice match"),
        h("a.button", { href: "#follow?new" }, "Follow a game at the table"),
      ),
    );
  }
}
