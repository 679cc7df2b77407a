// A panel over the page. Escape, its button, a tap beside it and leaving the view all close it.

import { h } from "./dom.js";

export function dialog(title, ...content) {
  const close = () => box.close();
  const box = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => box.remove(),
      onclick: ({ target }) => (target === box || target.closest("[data-closes]")) && close(),
    },
    h(
      "div.panel.stack",
      h("div.row.spread", h("h2", title), h("button.button", { onclick: close }, "Close")),
      content,
    ),
  );
  document.querySelector("main").append(box);
  box.showModal();
}

/** Ask before something that cannot be undone. */
export function confirm(title, words, deed, onclick) {
  dialog(title, h("p", words), h("button.button.primary", { onclick, "data-closes": true }, deed));
}
