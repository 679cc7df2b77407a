// A position as the user has described it, in the address and as the server takes it.

const RIVALS = [1, 2, 3];
const PILES = ["left", "right"];
const ZONES = ["hand", "played", ...RIVALS.map((seat) => `laid${seat}`), ...PILES];
const LISTS = ["expansions", ...ZONES];
const NUMBERS = ["deck", "total", ...RIVALS.flatMap((seat) => [`total${seat}`, `cards${seat}`])];
const WORDS = ["event", "held", "opponent", "thorough"];

export const isPile = (zone) => PILES.includes(zone);
export const rivals = (position) => RIVALS.slice(0, position.players - 1);
export const rivalName = (position, seat) =>
  position.players > 2 ? `Opponent ${seat}` : "Opponent";
export const placed = (position) => ZONES.flatMap((zone) => position[zone]);
export const inPlay = (position, card) =>
  !card.expansion || position.expansions.includes(card.expansion);

/** The places that cards can be put in, each with its name. */
export function zones(position) {
  const theirs = (seat) => (position.players > 2 ? `Duos of ${seat}` : "Their duos");
  return [
    ["hand", "My hand"],
    ["played", "My duos"],
    ...rivals(position).map((seat) => [`laid${seat}`, theirs(seat)]),
    ["left", "Left pile"],
    ["right", "Right pile"],
  ];
}

export function fromQuery(query) {
  const read = (keys, parse) =>
    keys.map((key) => [key, query.get(key) ? parse(query.get(key)) : null]);
  return Object.fromEntries([
    ["players", [3, 4].find((players) => `${players}` === query.get("players")) ?? 2],
    ...read(LISTS, (text) => text.split(",")).map(([key, list]) => [key, list ?? []]),
    ...read(NUMBERS, Number),
    ...read(WORDS, String),
  ]);
}

export function toQuery(position) {
  const stated = Object.entries(position).filter(
    ([key, value]) => `${value ?? ""}` && !(key === "players" && value === 2),
  );
  const readable = (value) => encodeURIComponent(value).replace(/%3A|%2C/g, decodeURIComponent);
  return stated.map(([key, value]) => `${key}=${readable(value)}`).join("&");
}

/** Without what belongs to a player who has left, or to an expansion that is off. */
export function tidied(position, game) {
  const tidy = { ...position };
  const out = game.deck
    .flat()
    .filter((card) => !inPlay(position, card))
    .map(({ name }) => name);
  for (const zone of ZONES) tidy[zone] = tidy[zone].filter((name) => !out.includes(name));
  for (const seat of RIVALS.slice(position.players - 1)) {
    Object.assign(tidy, { [`laid${seat}`]: [], [`total${seat}`]: null, [`cards${seat}`]: null });
  }
  if (!position.expansions.includes("pepper")) tidy.event = tidy.held = null;
  return tidy;
}

/** In the keys of a position file. */
export function toRequest(position) {
  const { players, expansions, hand, played, deck, event } = position;
  const theirs = (key) => rivals(position).map((seat) => position[`${key}${seat}`]);
  const totals = [position.total, ...theirs("total")];
  return {
    ...{ players, expansions, hand, played, deck, event },
    ...Object.fromEntries(PILES.map((pile) => [pile, position[pile][0]])),
    score: totals.every((total) => total === null) ? null : totals.map((total) => total ?? 0),
    held_event: position.held,
    opponent_hand_size: theirs("cards"),
    opponent_played: theirs("laid").map((cards) => (cards.length ? cards : null)),
    opponent: position.opponent ?? undefined,
    thorough: Boolean(position.thorough),
  };
}
