// Advice: tap a position, and the answer follows by itself.

import { kindOf } from "../cards.js";
import { h, redraw, sentence } from "../dom.js";
import { cardHelp } from "../learn/help.js";
import { answerer } from "./answer.js";
import { question, table } from "./form.js";
import { changed, expansions, fromQuery, listed, toQuery, withNeeds } from "./position.js";
import { firstZone, picker, tapped, zones } from "./zones.js";

const MOST_UNDOS = 200;
const REDIRECTING = ["decision", "drawn", "pile", "victim", "wanted"]; // the next tap

/** `state` is the positions that came before, each with its `zone`, which the browser keeps with the address. */
export function showAdvice(root, { game, query, state, remember }) {
  let entered = fromQuery(query);
  let position = withNeeds(game, entered);
  let past = state ?? [];
  let zoneParam = firstZone(position);
  let typingIn = null;

  const answer = answerer(root, game, () => change({ thorough: "yes" }));
  const [asked, deck, chosen, lesson] = [h("div"), h("div.stack"), h("div.stack"), h("p.note")];
  const form = h("section.panel.stack", { "aria-label": "The table" });
  const undoButton = h("button.button", { onclick: undo }, "Undo");
  const dock = h(
    "div.dock",
    h("div.summary", answer.points, answer.brief),
    undoButton,
    h("button.button", { onclick: clear }, "Clear"),
  );
  const help = h("div", lesson, cardHelp(game));
  const picking = h("section.panel.stack.picking", { "aria-label": "The position" }, asked, deck, help);
  const yours = h("section.panel.stack.yours", { "aria-label": "Your entries" }, chosen, answer.sums);
  const cards = h("div.stack", picking, yours);
  root.append(h("div.advice", cards, h("div.stack.side", dock, answer.panel), form));
  draw();

  function zone() {
    const all = zones(game, position);
    return all.find(({ param }) => param === zoneParam) ?? all[0];
  }

  /** All that is typed into one field is one change to undo. */
  function change(changes, { field, movesOn } = {}) {
    const before = toQuery({ ...entered, zone: zoneParam });
    if (!field || field !== typingIn) past = [...past, before].slice(-MOST_UNDOS);
    typingIn = field;
    const led = movesOn || zoneParam === firstZone(position);
    entered = changed(entered, { thorough: null, ...changes });
    position = withNeeds(game, entered);
    if (led || REDIRECTING.some((param) => param in changes)) zoneParam = firstZone(position);
    draw();
  }

  function add(name) {
    const { param, control } = zone();
    redraw(lesson, h("b", sentence(kindOf(name))), ": ", game.kinds[kindOf(name)]);
    const movesOn = control === "card";
    change({ [param]: movesOn ? name : [...listed(position[param]), name] }, { movesOn });
  }

  function undo() {
    ({ zone: zoneParam, ...entered } = fromQuery(past.at(-1)));
    position = withNeeds(game, entered);
    past = past.slice(0, -1);
    typingIn = null;
    draw();
  }

  /** The next position is at the same table, under the same rules. */
  function clear() {
    const rules = game.fields.filter(({ group }) => group === "rules").map(({ param }) => param);
    const stays = ["players", "expansions", "me", "opponent1", "opponent2", "opponent3", ...rules];
    const gone = Object.keys(position).filter((param) => !stays.includes(param));
    redraw(lesson);
    change(Object.fromEntries(gone.map((param) => [param, null])), { movesOn: true });
  }

  /** One that is on only for the question does not become the table's. */
  function setExpansions(all) {
    const isOwn = (name) => expansions(entered).includes(name) || !expansions(position).includes(name);
    change({ expansions: all.filter(isOwn) });
  }

  function drawDeck() {
    const chooseZone = (param) => {
      zoneParam = param;
      drawDeck();
    };
    redraw(deck, zone() && picker(game, position, zone(), { chooseZone, add, change }));
  }

  function draw() {
    remember(toQuery(entered), past);
    drawDeck();
    yours.hidden = help.hidden = !zone();
    redraw(chosen, tapped(game, position, change));
    if (!typingIn) {
      const type = (changes) => change(changes, { field: Object.keys(changes)[0] });
      const actions = { change, type, setExpansions };
      redraw(asked, question(game, position, actions));
      redraw(form, table(game, position, actions));
    }
    undoButton.disabled = !past.length;
    answer.ask(position);
  }
}
