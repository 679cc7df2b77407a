// The score pad, a round's scores, and the players.
"use strict";

function toggle(words, pressed, onclick, key = words) {
  const attributes = { type: "button", "aria-pressed": pressed, "data-key": key, onclick };
  return h("button.button", attributes, words);
}

function change(values) {
  Object.assign(pad, values);
  savePad();
  show();
}

function newMatch(values) {
  if (pad.rounds.length && !confirm("Wipe the scores of this match, and start a new one?")) return;
  change({ rounds: [], ...values });
}

function standing() {
  const over = result();
  if (!over) {
    const who = starter() === null ? "The player after the caller" : nameOf(starter());
    const starts = who === "You" ? "start" : "starts";
    return h(
      "p",
      `First to ${target()}. `,
      h("b", `${who} ${starts}`),
      ` round ${pad.rounds.length + 1}.`,
    );
  }
  const names = over.winners.map(nameOf).join(" and ");
  const how = over.tied && over.winners.length === 1 ? ", by the better last round" : "";
  const when = over.round < pad.rounds.length ? ` in round ${over.round}` : "";
  return h("p.headline", `${names} won${when}${how}.`);
}

function padScreen() {
  const over = result();
  const sums = totals();
  const total = (seat) => h("li", h("span", nameOf(seat)), h("strong", sums[seat]));
  const round = ({ scores }, at) =>
    h(
      "tr",
      scores.map((score) => h("td", score)),
      h(
        "td",
        h("a.link", { href: `#round/${at + 1}`, "aria-label": `Edit round ${at + 1}` }, "Edit"),
      ),
    );
  const headings = [...seats().map(nameOf), h("span.unseen", "Corrections")];
  return [
    h(
      "section.panel.stack",
      { "aria-label": "Score" },
      h("ul.totals", seats().map(total)),
      standing(),
      over
        ? h("button.button.primary", { onclick: () => newMatch() }, "New match")
        : h("a.button.primary", { href: `#round/${pad.rounds.length + 1}` }, "Score the round"),
      !pad.rounds.length &&
        h("a.link", { href: "#players" }, "Name the players, add more, or use Extra Salt"),
    ),
    !over && callPanel(),
    pad.rounds.length > 0 &&
      h(
        "section.panel.stack",
        h("h2", "Rounds"),
        h(
          "table",
          h(
            "thead",
            h(
              "tr",
              headings.map((words) => h("th", { scope: "col" }, words)),
            ),
          ),
          h("tbody", pad.rounds.map(round)),
        ),
        !over && h("button.link", { onclick: () => newMatch() }, "New match"),
      ),
  ];
}

function roundScreen(number) {
  const at = number - 1;
  if (!(Number.isInteger(at) && at >= 0 && at <= pad.rounds.length)) return padScreen();
  const stored = pad.rounds[at];
  let ender = stored?.ender ?? null;
  const boxes = seats().map((seat) =>
    h("input", {
      type: "text",
      inputmode: "numeric",
      autocomplete: "off",
      value: stored?.scores[seat],
    }),
  );
  const [enders, complaint] = [h("div.row.onward"), h("div")];
  const drawEnders = () => {
    const pick = (seat) => () => {
      ender = seat === ender ? null : seat;
      drawEnders();
    };
    redraw(
      enders,
      seats().map((seat) => toggle(nameOf(seat), seat === ender, pick(seat), seat)),
    );
  };
  const finish = (...rounds) => {
    pad.rounds.splice(at, 1, ...rounds);
    savePad();
    history.replaceState(null, "", "#pad"); // so that Back does not reopen it
    arrive();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const wrong = boxes.findIndex((box) => !/^\d\d?$/.test(box.value.trim()));
    if (wrong < 0) return finish({ scores: boxes.map((box) => +box.value), ender });
    redraw(complaint, problem(`${nameOf(wrong)}: type a score from 0 to ${MOST_SCORE}`));
    boxes[wrong].focus();
  };
  const remove = () => confirm(`Delete round ${number}?`) && finish();
  drawEnders();
  return h(
    "form.panel.stack",
    { onsubmit },
    h("h2", `Points scored in round ${number}`),
    h(
      "div.fields",
      seats().map((seat) => h("label.field", h("span", nameOf(seat)), boxes[seat])),
    ),
    h("div.field", h("span", "Who called? If the deck ran out, who went last?"), enders),
    complaint,
    h(
      "div.row.onward",
      h("a.button", { href: "#pad" }, "Cancel"),
      h("button.button.primary", "Save"),
    ),
    stored && h("button.link", { type: "button", onclick: remove }, "Delete this round"),
  );
}

function playersScreen() {
  const count = (players) => {
    const [me, first] = [pad.me, pad.first].map((seat) => (seat < players ? seat : 0));
    const onclick = () => players !== pad.players && newMatch({ players, me, first });
    return toggle(`${players} players`, players === pad.players, onclick);
  };
  const player = (seat) => {
    const oninput = (event) => {
      pad.names[seat] = event.target.value;
      savePad();
    };
    const label = `Player ${seat + 1}`;
    const box = { type: "text", maxlength: 20, autocomplete: "off", value: pad.names[seat] };
    return h(
      "div.player",
      { role: "group", "aria-label": label },
      h("input", { ...box, placeholder: label, "aria-label": `${label}'s name`, oninput }),
      toggle("Me", seat === pad.me, () => change({ me: seat }), `me ${seat}`),
      toggle("Starts", seat === pad.first, () => change({ first: seat }), `first ${seat}`),
    );
  };
  const game = (words, salt) => toggle(words, pad.salt === salt, () => change({ salt }));
  return h(
    "section.panel.stack",
    h("h2", "Players, in turn order"),
    h("div.row.onward", [2, 3, 4].map(count)),
    seats().map(player),
    h("div.row.onward", game("Base game", false), game("With Extra Salt", true)),
    h("a.button.primary", { href: "#pad" }, "Done"),
  );
}
