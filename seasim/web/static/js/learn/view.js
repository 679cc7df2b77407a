// Rules: the whole game on one page.

import { kindOf } from "../cards.js";
import { h } from "../dom.js";
import { cardLessons, eventLessons, terms, workedExample } from "./lessons.js";

export function showRules(root, { game }) {
  const { lessons } = game;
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
        h("p", lessons.aim),
        h("p", "A round starts with empty hands, a deck and two discard piles of one card each. On your go:"),
        terms(lessons.go),
        h("a.button.primary", { href: "#practice?learn" }, "Learn by playing"),
      ),
      section("Scoring", terms(lessons.scoring)),
      section("Ending a round", terms(lessons.calls)),
      section("An example", workedExample(lessons.example)),
      section("The cards", cardLessons(game, kinds(null))),
      section("Extra Salt: more cards", cardLessons(game, kinds("salt"))),
      section("Extra Pepper: events", h("p", lessons.events), eventLessons(game)),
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
