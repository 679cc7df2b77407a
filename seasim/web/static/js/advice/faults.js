// Saying what is wrong with a position beside the entry that makes it so.

import { problem } from "../dom.js";

export function clearFaults(root) {
  for (const message of root.querySelectorAll(".fault")) message.remove();
  for (const entry of root.querySelectorAll(".blamed")) entry.classList.remove("blamed");
  for (const input of root.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
}

/** Marks every entry of `params`, with the message after the first. Returns whether it could. */
export function showFault(root, message, params) {
  const entries = params.map((param) => root.querySelector(`[data-param="${param}"]`));
  for (const entry of entries) {
    entry.classList.add("blamed");
    entry.querySelector("input, select")?.setAttribute("aria-invalid", true);
    entry.closest("details")?.setAttribute("open", "");
  }
  const words = problem(message);
  words.classList.add("fault");
  entries[0]?.after(words);
  return entries.length > 0;
}
