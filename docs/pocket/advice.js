// "Should I call?", answered by a small network that scripts/make_pocket.py fits to seasim advise.
// A position is {points, colour, cards, totals, salt}. The opponents' cards are in turn order, and
// so are the totals, from the player's own.
"use strict";

const CALLS = [
  { key: "continue", name: "Play on", deed: "play on" },
  { key: "stop", name: "STOP", deed: "call STOP" },
  { key: "last-chance", name: "LAST CHANCE", deed: "call LAST CHANCE" },
];
const NEARLY = 0.005; // of a certainty
const START_IN_POINTS = 2; // about what it is worth to start a round; it only ranks the reasons

/** As in scripts/pocket/network.py. */
function features({ points, colour, cards, totals: [mine, ...others], salt }, target) {
  const { tanh } = Math;
  const [stop, bet] = [mine + points, mine + points + colour];
  const threat = (place) => cards[place] + others[place];
  const ofOpponent = (place, held = cards[place], total = others[place]) => [
    [place / 2, (held - 7) / 4, (total / target) * 2 - 1, (mine - total) / 12],
    [tanh((total + 2 - target) / 3), tanh((total + held - target) / 5)],
    [tanh((points - held) / 4), tanh((stop - total - held) / 6), tanh((bet - total - 2) / 6)],
  ];
  return [
    [salt, tanh((points - 9) / 8) * 2, (colour - 3) / 2, (mine / target) * 2 - 1],
    [stop >= target, bet >= target, mine + colour >= target],
    [tanh((stop - target) / 5), tanh((bet - target) / 5), tanh((points - Math.max(...cards)) / 4)],
    [...cards.keys()].sort((a, b) => threat(b) - threat(a)).map((place) => ofOpponent(place)),
  ].flat(3);
}

function outputs(layers, inputs) {
  return layers.reduce((values, [weights, biases], depth) => {
    const sum = (bias, unit) =>
      values.reduce((s, value, at) => s + value * weights[at][unit], bias);
    return biases.map(sum).map((value) => (depth < layers.length - 1 ? Math.tanh(value) : value));
  }, inputs);
}

/** Whether no cards that the opponents could hold would keep STOP from winning the match. */
function stopIsSure({ points, cards, totals: [mine, ...others], salt }, target) {
  const most = FACTS.mostPoints[+salt];
  const beats = (total, place, theirs = most[cards[place]]) =>
    mine + points + (points > theirs) > total + theirs;
  return mine + points >= target && others.every((total, place) => beats(total, place));
}

/** The calls with their figures, the best first, and the chance that a bet holds. */
function advise(position) {
  const players = position.totals.length;
  const { target } = FACTS.tables[players];
  const found = outputs(NETWORKS[players], features(position, target));
  const chance = (at) => Math.min(1 / (1 + Math.exp(-found[at])), 1 - 1e-9);
  const calls = CALLS.map((call, at) => ({
    ...call,
    ...{ win: chance(at), winsNow: chance(3 + at), losesNow: chance(6 + at) },
    ...{ starts: chance(9 + at), mine: 10 * found[13 + at], theirs: 10 * found[16 + at] },
  }));

  // What the rules settle is not left to the network.
  const [playOn, stop, bet] = calls;
  const ends = position.totals[0] + position.points >= target;
  if (stopIsSure(position, target)) stop.win = 1;
  Object.assign(stop, { mine: position.points, starts: 0, winsNow: ends ? stop.win : 0 });
  bet.starts = 0;
  if (position.totals[0] + position.points + position.colour < target) bet.winsNow = 0;
  if (ends) stop.losesNow = 1;
  for (const call of calls) {
    call.winsNow = Math.min(call.winsNow, call.win);
    call.losesNow = Math.min(call.losesNow, 1 - call.win);
  }

  // A STOP that all but wins risks least, and one that all but loses leaves least hope.
  if (ends && stop.win > 1 - NEARLY)
    for (const call of [playOn, bet]) call.win = Math.min(call.win, stop.win - 1e-9);
  if (stop.losesNow > 0.9 && stop.win < NEARLY) stop.win = Math.min(stop.win, playOn.win / 2);
  return { calls: calls.sort((a, b) => b.win - a.win), holds: chance(12), target };
}

/** Rounding never makes a certainty of what was not one. */
function often(chance) {
  if (chance > 0 && chance < NEARLY) return "under 1%";
  return chance >= 1 - NEARLY && chance < 1 ? "over 99%" : `${Math.round(100 * chance)}%`;
}

/** The largest part of the gap between the two best calls. */
function reason({ points, colour, cards }, { calls: [best, next], holds, target }) {
  const [they, any] =
    cards.length > 1 ? ["the best opponent", "an opponent"] : ["your opponent", "your opponent"];
  const against = (figure) => `against ${figure} if you ${next.deed}`;
  if (best.win < 0.02) return "The match is all but lost, whatever you call.";
  if (best.key === "stop" && best.win > 1 - NEARLY && best.winsNow) {
    const proviso = best.win === 1 ? "whatever they hold" : "short of a freak hand";
    return `Your ${points} points take you to ${target} or more and win the match, ${proviso}.`;
  }

  // A part is its weight and its sentence.
  const decided = (call) => call.winsNow + call.losesNow;
  const goesOn = 2 - decided(best) - decided(next);
  const later = goesOn > 0.1 ? (best.win + next.win - best.winsNow - next.winsNow) / goesOn : 0.5;
  const [wins, saves] = [best.winsNow - next.winsNow, next.losesNow - best.losesNow];
  const ofTheEnd = [
    wins > 0.01 && [
      wins * (1 - later),
      `You win the match this round ${often(best.winsNow)} of the time, ` +
        `${against(often(next.winsNow))}.`,
    ],
    saves > 0.02 && [
      saves * later,
      `${sentence(any)} wins the match this round ${often(best.losesNow)} of the time, ` +
        `${against(often(next.losesNow))}.`,
    ],
  ];
  const [gain, denied] = [best.mine - next.mine, next.theirs - best.theirs];
  const about = (figure) => Math.max(0, figure).toFixed(1);
  const bets = best.key === "last-chance";
  const ofTheRound = [
    bets &&
      holds > 0.3 && [
        holds * (colour + next.theirs),
        `If the bet holds, you score ${points} + ${colour} = ${points + colour}, and ` +
          `${cards.length > 1 ? "the others" : they} only a colour bonus.`,
      ],
    next.key === "last-chance" &&
      colour < points &&
      holds < 0.95 && [
        (1 - holds) * 2 * points,
        `A bet fails ${often(1 - holds)} of the time, and then you score ${colour}, not ${points}.`,
      ],
    gain > 0.3 && [
      gain,
      `You score about ${about(best.mine)} this round, ${against(about(next.mine))}.`,
    ],
    denied > 0.3 && [
      denied,
      `${sentence(they)} scores about ${about(best.theirs)} this round, ${against(about(next.theirs))}.`,
    ],
    best.starts > 0.1 && [
      best.starts * START_IN_POINTS,
      `Whoever calls gives away the next round's start. This way you get it ${often(best.starts)} ` +
        "of the time.",
    ],
  ];
  const largest = (parts) => parts.filter(Boolean).sort((a, b) => b[0] - a[0])[0]?.[1];
  const nearTheEnd = Math.max(decided(best), decided(next)) > 0.5;
  return (nearTheEnd && largest(ofTheEnd)) || largest(ofTheRound) || "No one thing stands out.";
}
