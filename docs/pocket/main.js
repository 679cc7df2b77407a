// Which screen shows, and staying available offline.
"use strict";

const SCREENS = new Map([
  ["round", roundScreen],
  ["players", playersScreen],
  ["call", callScreen],
  ["rules", rulesScreen],
]);

function storageNotice() {
  const replace = () => {
    mayStore = true;
    change({});
  };
  const button = h("button.link", { onclick: replace }, "Save this pad in its place");
  return storageProblem && h("div", problem(storageProblem), !mayStore && button);
}

function show() {
  const [name, number] = location.hash.slice(1).split("/");
  const screen = SCREENS.get(name) ?? padScreen;
  redraw(document.querySelector("main"), storageNotice(), screen(+number));
  for (const link of document.querySelectorAll("nav a")) {
    const isHere = link.hash === (["players", "rules"].includes(name) ? `#${name}` : "#pad");
    if (isHere) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

function arrive() {
  show();
  scrollTo(0, 0);
}

function keepOffline(workers) {
  document.head.append(h("link", { rel: "manifest", href: "manifest.json" }));
  workers.register("offline.js").catch(() => {}); // the page then just needs the network
  workers.ready.then(() => (document.getElementById("offline").hidden = false));
  // A new version shows at once if the page is not yet in use, and otherwise on the next visit.
  let mayReload = Boolean(workers.controller);
  for (const use of ["pointerdown", "keydown"]) addEventListener(use, () => (mayReload = false));
  workers.addEventListener("controllerchange", () => mayReload && location.reload());
}

addEventListener("hashchange", arrive);
addEventListener("storage", ({ key }) => {
  if (key !== STORED) return;
  loadPad(); // another tab has changed it
  show();
});
loadPad();
show();
if (location.protocol !== "file:" && navigator.serviceWorker) keepOffline(navigator.serviceWorker);
