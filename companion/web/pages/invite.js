// Letting phones in, seeing who has joined, and sending them away.

import { request } from "./api.js";
import { accepted, app, closeSheet, draw, openSheet } from "./app.js";
import { pawn } from "./art.js";
import { button, h, s } from "./dom.js";
import { chooser } from "./fields.js";
import { say } from "./words.js";

const MARGIN = 4;
const HOTSPOT_MS = 45_000;

function qr(rows, label) {
  const side = rows.length + 2 * MARGIN;
  const d = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : ""))).join("");
  return s("svg.qr", { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": label }, s("path", { d }));
}

const steps = ({ wifi_qr, wifi_name, wifi_password, qr: rows, address, code }) => [
  wifi_qr && h("div.invitation", qr(wifi_qr, say("wifi_qr")),
    h("p", say("wifi_help", { name: wifi_name }), h("b.code", wifi_password))),
  h("div.invitation", qr(rows, say("invite_qr")),
    h("p", say("invite_help", { address }), h("b.code", code))),
];

const free = async (seat) => accepted(await request("/api/free", { seat }));

function guests() {
  const { joined, screens } = app.phones;
  const people = app.view.players.filter(({ bot, gone }) => !gone && !bot);
  return h("div",
    people.map((player) => h("div.field",
      h("span.field-name", pawn(player), player.name),
      joined.includes(player.seat)
        ? button(say("free_seat"), () => free(player.seat), {
          "aria-label": `${say("free_seat")}: ${player.name}`,
        })
        : h("span.aside", say("no_phone")))),
    screens > 0 && h("p.aside", say("screens", { n: screens })));
}

export function invite() {
  let guest = "seats";
  let invitation = null;

  async function ask(whom) {
    [guest, invitation] = [whom, null];
    draw();
    const answer = await request(`/api/invite?for=${whom}`, {}, HOTSPOT_MS);
    if (whom === guest) invitation = answer;
    draw();
  }

  const status = () => (invitation ? invitation.error?.message ?? say("unreachable") : say("opening"));
  const whom = Object.entries({ seats: say("for_seats"), table: say("for_screen") });
  openSheet(() => ({
    title: say("phones"),
    body: [
      chooser(say("invite"), whom.map(([each, label]) => [label, each === guest, () => ask(each)])),
      h("div.stack", { role: "status" }, invitation?.qr ? steps(invitation) : h("p.empty", status())),
      guests(),
      button(say("shut_out"), async () => (await free("all")) && closeSheet()),
    ],
  }));
  ask(guest);
}
