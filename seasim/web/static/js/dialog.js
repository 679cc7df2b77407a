// A panel over the page. Escape and leaving the view close it, as does any `data-closes` in it.

import { h } from "./dom.js";

export const DOUBLE_TAP = 300; // milliseconds

function open(title, closes, ...content) {
  const box = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => box.remove(),
    },
    h("div.panel.stack", content),
  );
  const dismiss = ({ target }) =>
    ((closes && target === box) || target.closest("[data-closes]")) && box.close();
  box.addEventListener("click", dismiss, { capture: true }); // so that a button finds it closed
  document.querySelector("main").append(box);
  box.showModal();
  return box;
}

/** Its button closes it too, and so does a tap beside it. */
export function dialog(title, ...content) {
  const close = h("button.button", { "data-closes": true }, "Close");
  open(title, true, h("div.row.spread", h("h2", title), close), content);
}

/** One that comes up under the finger, and must be answered. */
export function insist(title, ...content) {
  const shield = h("div.settling.all");
  open(title, false, h("h2", title), content).append(shield);
  setTimeout(() => shield.remove(), 2 * DOUBLE_TAP);
}

/** Ask before something that loses data. */
export function confirm(title, words, deed, onclick) {
  dialog(title, h("p", words), h("button.button.primary", { onclick, "data-closes": true }, deed));
}
