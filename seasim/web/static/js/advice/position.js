// A position is what its address says: a text for each entry, the latest change last.
// Entries that do not apply just now, such as a departed player's, are kept but not sent.

export const NONE = "none";

export const players = (position) => ({ 3: 3, 4: 4 })[position.players] ?? 2;
export const listed = (text) => (text && text !== NONE ? text.split(",") : []);
export const expansions = (position) => listed(position.expansions);

/** An `opponent` is the style of them all. */
export function fromQuery(query) {
  const { opponent: all, ...position } = Object.fromEntries(new URLSearchParams(query));
  return changed({}, { opponent1: all, opponent2: all, opponent3: all, ...position });
}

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
  const count = players(position);
  const applies = ({ key, expansion, decisions, after }) =>
    (!expansion || expansions(position).includes(expansion)) &&
    (!decisions.length || decisions.includes(position.decision ?? "call")) &&
    (!after || (listed(position[after]).length > 0 && applies(field(after)))) &&
    (key !== "victim" || count > 2);
  const field = (wanted) => game.fields.find(({ key }) => key === wanted);
  const isShown = ({ key, at }) => key !== "opponent_points" || at + 1 >= position.caller;
  return game.fields
    .filter(applies)
    .map((field) => (field.control === "seat" ? withSeats(field, count) : field))
    .flatMap((field) => (field.each ? bySeat(field, count) : [{ ...field, at: null }]))
    .filter(isShown);
}

function withSeats(field, count) {
  const named = ([seat, words]) => [seat, seat === 1 && count === 2 ? "The opponent" : words];
  return { ...field, choices: field.choices.filter(([seat]) => !(seat >= count)).map(named) };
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

/** The position with whatever else its question needs, which lasts only while that is asked. */
export function withNeeds(game, position) {
  const { decision } = position;
  const { choices } = game.fields.find(({ key }) => key === "decision");
  const expansion = choices.find(([value]) => value === decision)?.[3];
  const noCaller = !(position.caller < players(position));
  return {
    ...position,
    ...(expansion && { expansions: `${[...new Set([...expansions(position), expansion])]}` }),
    ...(decision === "victim" && players(position) === 2 && { players: "3" }),
    ...(decision === "search" && !position.pile && { pile: "left" }),
    ...(decision === "last-go" && noCaller && { caller: "1" }),
  };
}

/** In the keys of a position file. */
export function toRequest(game, position) {
  const request = { players: players(position), expansions: expansions(position) };
  for (const { key, param, at, control, choices } of entries(game, position)) {
    const text = position[param]?.trim() || null;
    const unlisted = control === "seat" ? null : text; // a player who has left the table
    const value = choices.find(([choice]) => `${choice}` === text)?.[0] ?? unlisted;
    if (at === null) request[key] = value;
    else (request[key] ??= [])[at] = value;
  }
  // Tapping cards towards a call starts from an empty hand, and not from an unknown one.
  request.hand ??= request.points || request.decision ? null : NONE;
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
