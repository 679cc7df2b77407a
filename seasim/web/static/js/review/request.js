// Having a saved game reviewed. The server keeps the result, so a second time is instant.

import { postForLines } from "../api.js";
import { pathOf } from "../games/list.js";

/** `meter` is a progress element. Without a `seat`, it is the user's own. */
export async function requestReview(id, seat, meter, signal) {
  const path = `${pathOf(id)}/review${seat === null ? "" : `?seat=${seat}`}`;
  for await (const line of postForLines(path, signal)) {
    if (line.review) return line;
    Object.assign(meter, { max: line.of, value: line.done });
  }
  throw new Error("The review was cut short. Is “seasim serve” still running?");
}
