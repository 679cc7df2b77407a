// Rules: the whole game on one page.

import { kindOf } from "../cards.js";
import { h } from "../dom.js";
import { callLesson, cardLessons, eventLessons, goLesson } from "./lessons.js";

export function showRules(root, { game }) {
  const kinds = (wanted) => {
    const all = game.deck.flat().filter(({ expansion }) => expansion === wanted);
    return Object.keys(game.kinds).filter((kind) => all.some(({ name }) => kindOf(name) === kind));
  };
  const section = (title, ...content) => h("section.panel.stack", h("h2", title), content);
  root.append(
    h(
      "div.stack.rules",
      section(
        "How to play",
        h(
          "p",
          "Collect cards that score together, and end the round while you are ahead. Rounds add up, and the match ends when someone has 40 points, or 35 with three players and 30 with four. The highest total wins.",
        ),
        h("p", "A round starts with empty hands, a deck and two discard piles. On your go:"),
        goLesson(),
        h("a.button.primary", { href: "#practice?learn" }, "Learn by playing"),
      ),
      section("Ending a round", callLesson()),
      section("The cards", cardLessons(game, kinds(null))),
      section("Extra Salt: more cards", cardLessons(game, kinds("salt"))),
      section(
        "Extra Pepper: events",
        h(
          "p",
          "Each round has an event that applies to everyone. Afterwards the leader keeps one of the first four, which hinder, and whoever is last keeps any other. It applies to them for as long as they stay alone in that place.",
        ),
        eventLessons(game),
      ),
    ),
  );
}

/** For whoever comes by the bare address. */
export function welcome() {
  const way = (href, label) => h("a.button", { href }, label);
  return h(
    "section.panel.stack.welcome",
    { "aria-label": "Welcome" },
    h("p", h("b", "Advice for Sea Salt & Paper."), " Tap your cards below, or:"),
    h(
      "div.row.onward",
      way("#rules", "Learn"),
      way("#practice", "Practise"),
      way("#follow", "Follow a game"),
    ),
  );
}
