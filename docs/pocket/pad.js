// The score pad: what is stored, and what follows from it.
"use strict";

const STORED = "seasim pocket";
const SEATS = [0, 1, 2, 3];
const MOST_SCORE = 99;

/** A round has a score for each player, and the seat that ended it if that was given. */
const blankPad = () => ({
  format: 1,
  players: 2,
  names: SEATS.map(() => ""),
  me: 0,
  first: 0,
  salt: false,
  rounds: [],
});

let pad = blankPad();
let storageProblem = "";
let mayStore = true;

function isPad({ format, players, names, me, first, rounds }) {
  const upTo = (most) => (n) => Number.isInteger(n) && n >= 0 && n <= most;
  const isSeat = upTo(players - 1);
  const isRound = ({ scores, ender }) =>
    scores.length === players && scores.every(upTo(MOST_SCORE)) && isSeat(ender ?? 0);
  return (
    format === 1 &&
    [2, 3, 4].includes(players) &&
    SEATS.every((seat) => typeof names[seat] === "string") &&
    [me, first].every(isSeat) &&
    rounds.every(isRound)
  );
}

/** What cannot be read, such as a later version's pad, is never written over unasked. */
function loadPad() {
  let text = null;
  try {
    text = localStorage.getItem(STORED);
    const stored = text === null ? blankPad() : JSON.parse(text);
    if (!isPad(stored)) throw new TypeError("not a pad");
    [pad, mayStore, storageProblem] = [stored, true, ""];
  } catch {
    if (text === null) return savePad();
    mayStore = false;
    storageProblem = "The saved pad is damaged or from a later version, so this one is not saved.";
  }
}

function savePad() {
  if (!mayStore) return;
  try {
    localStorage.setItem(STORED, JSON.stringify(pad));
    storageProblem = "";
  } catch {
    storageProblem = "This browser stores nothing, so the pad will be lost if you leave the page.";
  }
}

const seats = () => SEATS.slice(0, pad.players);
const after = (seat, places = 1) => (seat + places) % pad.players;
const opponents = () =>
  seats()
    .slice(1)
    .map((places) => after(pad.me, places));
const target = () => FACTS.tables[pad.players].target;

/** Players of one name are told apart by a number, which comes first in case the name is cut. */
function nameOf(seat) {
  const given = (at) => pad.names[at].trim() || (at === pad.me ? "You" : `Player ${at + 1}`);
  const plain = (at) => given(at).toLowerCase().split(/\s+/).join(" ");
  const isShared = seats().some((other) => other !== seat && plain(other) === plain(seat));
  return isShared ? `#${seat + 1} ${given(seat)}` : given(seat);
}

const totals = (rounds = pad.rounds) =>
  seats().map((seat) => rounds.reduce((sum, { scores }) => sum + scores[seat], 0));

/** Of the next round, or null if nobody said who ended the last. */
function starter() {
  const ender = pad.rounds.at(-1)?.ender;
  return !pad.rounds.length ? pad.first : ender == null ? null : after(ender);
}

/** The round in which the target was reached, and who won. The better last round breaks a tie. */
function result() {
  for (const [at, { scores }] of pad.rounds.entries()) {
    const sums = totals(pad.rounds.slice(0, at + 1));
    if (Math.max(...sums) < target()) continue;
    const best = (among, figures) =>
      among.filter((seat) => among.every((other) => figures[seat] >= figures[other]));
    const leaders = best(seats(), sums);
    return { round: at + 1, winners: best(leaders, scores), tied: leaders.length > 1 };
  }
  return null;
}
