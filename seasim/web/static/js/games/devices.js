// Having the same games on a phone and a computer.

import { get, post } from "../api.js";
import { confirm, dialog } from "../dialog.js";
import { failure, h, problem, redraw, svg, working } from "../dom.js";

const QUIET_ZONE = 4; // dots around a QR code

/** `offered` is a code from the address. It still takes a tap, since anyone can send a link. */
export function showDevices(onChange, offered = "") {
  const box = h("div.stack", working("Loading"));
  dialog("Devices", box);
  const attempt = async (task, place = box) => {
    try {
      await task();
    } catch ({ message }) {
      redraw(place, place === box ? failure(message, start) : problem(message));
    }
  };
  const start = () => attempt(async () => redraw(box, choices(await get("devices"))));
  start();

  function choices({ shared, linked }) {
    if (!shared)
      return [
        h("p", "Only this computer can reach the page. To have your games on a phone too, run:"),
        h("code", "seasim serve --host 0.0.0.0"),
      ];
    const trouble = h("div");
    const code = h("input", {
      type: "text",
      autocomplete: "off",
      value: offered,
      "data-key": "code",
    });
    const onsubmit = (event) => {
      event.preventDefault();
      attempt(() => link(code.value), trouble);
    };
    return [
      !offered && [
        h("p", "On the device that has your games:"),
        h("button.button.primary", { onclick: () => attempt(showCode) }, "Show a code"),
      ],
      h(
        "form.stack",
        { onsubmit },
        h("label.field", h("span", "The code from your other device"), code),
        h("p.note", "The two then share all their games, so use only a code of your own."),
        trouble,
        h(offered ? "button.button.primary" : "button.button", "Link this device"),
      ),
      linked &&
        h("button.link", { onclick: askToUnlink, "data-closes": true }, "Unlink this device"),
    ];
  }

  async function link(code) {
    await post("devices/link", { code });
    redraw(box, h("p", "Linked: both devices now have the same games."));
    await onChange();
  }

  async function showCode() {
    const { code, minutes, address, qr } = await post("devices/code");
    redraw(
      box,
      h(
        "p",
        `Scan this with the other device. Or open ${address} on it, choose Games and then Devices, and enter:`,
      ),
      h("p.code", code),
      picture(qr),
      h("p.note", `It works once, within ${minutes} minutes. Whoever enters it gets your games.`),
    );
  }

  function askToUnlink() {
    const words = "It will have no games. They all stay on your other devices.";
    const unlink = () =>
      post("devices/unlink").then(
        () => onChange(),
        ({ message }) => onChange(message),
      );
    confirm("Unlink this device?", words, "Unlink it", unlink);
  }
}

function picture(rows) {
  const dots = rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return svg(
    "svg.qr",
    { viewBox, role: "img", "aria-label": "QR code" },
    svg("path", { d: dots.join("") }),
  );
}
