// Secrets on the table's page. They are in no view, so each is asked for.

import { request } from "./api.js";
import { accepted, app, ask, draw } from "./app.js";
import { icon } from "./art.js";
import { choiceButton, labelled, leaves } from "./choices.js";
import { h } from "./dom.js";
import { fill, isBegun } from "./fields.js";
import { section } from "./score.js";
import { say } from "./words.js";

/** @type {Menu} */
let hand = null;
let asked = null;

async function load(wanted) {
  const answer = await request("/api/hand");
  if (wanted !== asked) return;
  if (!answer.status) asked = null;
  hand = answer.status === 200 ? answer : null;
  app.own = leaves(hand?.choices ?? []).flatMap(({ command }) => command ?? []);
  draw();
}

/** The hand of one person against bots, who has nobody to hide it from. */
export function ownHand(/** @type {View} */ view) {
  const wanted = app.phones.alone && `${view.rev} ${app.phones.alone} ${document.documentElement.lang}`;
  if (!wanted) [hand, asked, app.own] = [null, null, []];
  else if (wanted !== asked) load((asked = wanted));
  return hand?.choices.length > 0 && section("hand", hand.title, h("div.stack", hand.choices.map((choice) =>
    choice.menu || choice.command
      ? choiceButton(choice, () => hand?.choices, null, { help: true })
      : h("p.line", labelled(icon(choice.icon), choice.label, choice.help)))));
}

/** A form that would open on somebody's secret warns the others first, and the look is logged. */
export async function lookAt(/** @type {Choice} */ choice, back, warned = false) {
  /** @type {Look} */
  const look = await request("/api/look", { command: choice.command, begun: isBegun(choice), warned });
  if (!accepted(look)) return;
  if (look.form) fill(look.form);
  else ask(look.warning, () => lookAt(choice, back, true), back, say("look_logged"));
}
