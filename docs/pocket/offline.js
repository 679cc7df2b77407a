const MADE = {"version":"ea32c7cea389","files":["advice.js","call-screens.js","index.html","made/icon.png","made/networks.js","made/shared.css","made/shared.js","main.js","manifest.json","pad-screens.js","pad.js","pocket.css"]};
// The service worker. scripts/make_pocket.py writes the line above, with the files and their hash.
// A browser installs a worker again whenever its text changes, and so gets each version whole.

const FAMILY = `seasim pocket ${registration.scope} `;
const CACHE = FAMILY + MADE.version;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(MADE.files.map((file) => new Request(file, { cache: "reload" })));
  await skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/(index)?$/, "/index.html");
  const kept = await caches.match(address, { cacheName: CACHE });
  // Some hosts redirect index.html to its folder, and a page refuses a redirected response.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
