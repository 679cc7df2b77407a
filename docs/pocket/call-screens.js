// Asking whether to call, and the ten rules.
"use strict";

const MOST_POINTS = 40;
const MOST_COLOUR = 10;
const CLOSE = 0.01; // a gap that is within the network's error

let asked = { cards: [] }; // the cards are by seat

const span = (least, most) => Array.from({ length: most - least + 1 }, (_, at) => least + at);

/** A button for each usual number, and a menu for the rest of `all`. */
function picker(label, usual, all, chosen, choose) {
  const button = (n) => toggle(n, n === chosen, () => choose(n), `${label} ${n}`);
  const rare = all.filter((n) => !usual.includes(n));
  const menu = h(
    rare.includes(chosen) ? "select.chosen" : "select",
    {
      "aria-label": `${label}: other numbers`,
      "data-key": `${label} other`,
      onchange: (event) => choose(+event.target.value),
    },
    h("option", { selected: !rare.includes(chosen), disabled: true }, "…"),
    rare.map((n) => h("option", { selected: n === chosen }, n)),
  );
  const numbers = h("div.numbers", { role: "group", "aria-label": label }, usual.map(button), menu);
  return h("div.field", h("span", label), numbers);
}

function pointsPicker(chosen, choose) {
  const least = FACTS.callPoints;
  return picker(
    "Your card points",
    span(least, least + 12),
    span(least, MOST_POINTS),
    chosen,
    choose,
  );
}

/** On the pad, the first tap of a question. */
function callPanel() {
  const begin = (points) => {
    asked = { points, cards: [] };
    location.hash = "call";
  };
  return h("section.panel.stack", h("h2", "Should I call?"), pointsPicker(null, begin));
}

function answerPanel(position) {
  const cards = position.cards.reduce((sum, n) => sum + n, position.colour);
  if (cards > FACTS.deck[+pad.salt] - 2) return problem("the game does not have that many cards");
  const advice = advise(position);
  const [best, next] = advice.calls;
  const chance = (call) =>
    h(
      call === best ? "li.best" : "li",
      h("span", call.name),
      h("span", often(call.win)),
      h("span.track", { "--chance": call.win }),
    );
  const isClose = best.win - next.win < CLOSE && best.win > 0.02 && best.win < 1 - NEARLY;
  const why = reason(position, advice);
  announce(`${sentence(best.deed)}. ${why}`);
  return [
    h("h2.headline", sentence(best.deed)),
    h("p.why", why, isClose && ` It is close: you could as well ${next.deed}.`),
    h("p.note", "Your chance to win the match:"),
    h("ol.chances", advice.calls.map(chance)),
    h("p.bet", "A LAST CHANCE bet holds ", h("b", often(advice.holds)), " of the time."),
  ];
}

function callScreen() {
  if (result()) return padScreen();
  const sums = totals();
  const position = {
    ...asked,
    cards: opponents().map((seat) => asked.cards[seat]),
    totals: [pad.me, ...opponents()].map((seat) => sums[seat]),
    salt: pad.salt,
  };
  const setter = (object, key) => (number) => {
    object[key] = number;
    show();
  };
  const cardsPicker = (seat) =>
    picker(
      `${nameOf(seat)}'s cards, held and laid`,
      span(1, 13),
      [...FACTS.mostPoints[0].keys()],
      asked.cards[seat],
      setter(asked.cards, seat),
    );
  const colours = [span(1, 6), span(1, MOST_COLOUR), asked.colour, setter(asked, "colour")];
  const isWhole = [position.points, position.colour, ...position.cards].every(Number.isInteger);
  const score = seats().map((seat) => `${sums[seat]} (${nameOf(seat)})`);
  return [
    h(
      "section.panel.stack.question",
      pointsPicker(asked.points, setter(asked, "points")),
      picker("Most cards you have of one colour", ...colours),
      opponents().map(cardsPicker),
    ),
    isWhole
      ? h("section.panel.answer", { "aria-label": "Answer" }, answerPanel(position))
      : h("p.panel", "Tap a number in each group for the answer."),
    h(
      "p.note.assumed",
      `Totals: ${score.join(", ")}. ${pad.salt ? "With" : "Without"} Extra Salt. `,
      "Extra Pepper's events are ignored, and so is a nearly empty deck. ",
      "The chances are estimates, between equally strong players.",
    ),
  ];
}

function rulesScreen() {
  const { rules, otherwise } = FACTS.tables[pad.players].rulesOfThumb;
  const signed = (share) => `${share < 0 ? "−" : "+"}${Math.abs(100 * share).toFixed(1)}`;
  const item = ({ rule, gain, instead }) =>
    h("li", rule, h("p.note", `${signed(gain)} over ${instead}`));
  return h(
    "section.panel.stack",
    h("h2", "Ten rules of thumb"),
    h(
      "p.note",
      `In order of worth with ${pad.players} players. `,
      "Under each are the wins that it adds in 100 matches against experts.",
    ),
    h("ol.rules.stack", rules.map(item)),
    h("p", otherwise),
  );
}
