// Finding the game that a bare link means.

import { get } from "../api.js";

export async function lastPlayed(kind) {
  const { games } = await get("games");
  const latestFirst = games.toSorted((one, other) => other.played - one.played);
  return latestFirst.find((game) => !kind || game.kind === kind);
}

/** The id of the last game of a kind, unless it is over. */
export async function gameInProgress(kind) {
  const game = await lastPlayed(kind);
  return game && !game.winners ? game.id : null;
}
