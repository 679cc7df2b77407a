// A position is what its address says: a text for each entry, the latest change last.
// Entries that do not apply just now, such as a departed player's, are kept but not sent.

export const NONE = "none";

export const players = (position) => ({ 3: 3, 4: 4 })[position.players] ?? 2;
export const listed = (text) => (text && text !== NONE ? text.split(",") : []);
export const expansions = (position) => listed(position.expansions);
export const fromQuery = (query) => Object.fromEntries(new URLSearchParams(query));

export function toQuery(position) {
  const readable = (value) => encodeURIComponent(value).replace(/%3A|%2C/g, decodeURIComponent);
  return Object.entries(position)
    .map(([param, value]) => `${readable(param)}=${readable(value)}`)
    .join("&");
}

/** An empty value takes the entry out. */
export function changed(position, changes) {
  const kept = Object.entries(position).filter(([param]) => !(param in changes));
  const made = Object.entries(changes).map(([param, value]) => [param, `${value ?? ""}`]);
  return Object.fromEntries([...kept, ...made].filter(([, value]) => value));
}

/** The fields that apply, with one for each seat where they differ by seat. */
export function entries(game, position) {
  const applies = ({ expansion, decisions }) =>
    (!expansion || expansions(position).includes(expansion)) &&
    (!decisions.length || decisions.includes(position.decision));
  return game.fields
    .filter(applies)
    .flatMap((field) => (field.each ? bySeat(field, players(position)) : [{ ...field, at: null }]));
}

function bySeat(field, count) {
  const seats = [...Array(count).keys()].slice(field.each === "player" ? 0 : 1);
  const owner = (seat) => (!seat ? "My" : count > 2 ? `Opponent ${seat}'s` : "Their");
  return seats.map((seat, at) => ({
    ...field,
    at,
    param: `${field.param}${seat || ""}`,
    label: `${owner(seat)} ${field.label}`,
  }));
}

/** In the keys of a position file. */
export function toRequest(game, position) {
  const request = { players: players(position), expansions: expansions(position) };
  for (const { key, param, at, choices } of entries(game, position)) {
    const text = position[param]?.trim() || null;
    const value = choices.find(([choice]) => `${choice}` === text)?.[0] ?? text;
    if (at === null) request[key] = value;
    else (request[key] ??= [])[at] = value;
  }
  request.score = request.score.some(Boolean) ? request.score.map((total) => total ?? 0) : null;
  // Tapping cards towards a call starts from an empty hand, and not from an unknown one.
  if (!request.points && !request.decision) request.hand ??= NONE;
  return { ...request, thorough: Boolean(position.thorough) };
}

/** The params of the entries that the server blames, the latest changed first. */
export function blamed(game, position, causes) {
  const params = entries(game, position)
    .filter((entry) => causes.some(([key, at]) => key === entry.key && at === entry.at))
    .map(({ param }) => param);
  return Object.keys(position)
    .filter((param) => params.includes(param))
    .reverse();
}
