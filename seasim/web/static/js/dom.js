// Building elements. Text only ever goes in as text nodes, so nothing is read as markup.

/** `h("p.note", {title: "…"}, "text", child)`. The attributes are optional. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

function fill(element, classes, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(rest));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** Replace an element's content. What has the same `data-key` keeps the keyboard, or stays open. */
export function redraw(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  const opened = [...element.querySelectorAll("details[open][data-key]")];
  element.replaceChildren(...present(children));
  const twin = ({ dataset }) => element.querySelector(`[data-key="${CSS.escape(dataset.key)}"]`);
  for (const details of opened) twin(details)?.setAttribute("open", "");
  if (!focused) return;
  const target = twin(focused) ?? element.querySelector("[data-landing]") ?? element;
  if (!target.matches("button, a, input, select")) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/** Have screen readers say something. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

export function problem(message) {
  return h("p.problem", { role: "alert" }, sentence(message).replace(/[^.?!]$/, "$&."));
}

/** Beside a view whose last request failed. */
export function retryable(message, retry) {
  const notice = problem(message);
  notice.append(" ", h("button.link", { onclick: retry }, "Try again"));
  return notice;
}

/** In place of a view that could not be loaded. */
export function failure(message, retry) {
  const button = h("button.button", { onclick: retry }, "Try again");
  return h("section.panel.stack.narrow", problem(message), button);
}

/** What is under a title until that is tapped. The first part of a title names it for `redraw`. */
export function folded(title, ...content) {
  const key = { "data-key": [title].flat()[0] };
  return h("details", key, h("summary", title), h("div.stack", content));
}

/** Each row's first cell is its heading. */
export function table(headings, rows) {
  const row = ([first, ...rest]) =>
    h(
      "tr",
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", cell)),
    );
  const heading = (words) => h("th", { scope: "col" }, words);
  return h("table", h("thead", h("tr", headings.map(heading))), h("tbody", rows.map(row)));
}

export const working = (label) => h("div.working", { role: "progressbar", "aria-label": label });
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
