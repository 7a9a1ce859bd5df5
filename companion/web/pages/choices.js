// The view's menus as buttons and sheets. What is offered, and in which order, is the box's word.

import { request } from "./api.js";
import { accepted, app, choose, closeSheet, isBusy, openSheet, send } from "./app.js";
import { die, icon, pawn } from "./art.js";
import { button, h, range } from "./dom.js";
import { control, fill } from "./fields.js";
import { playerAt } from "./score.js";
import { say } from "./words.js";

/** @type {(choices: Choice[]) => Choice[]} */
export const leaves = (choices) => choices.flatMap((each) => (each.menu ? leaves(each.menu.choices) : each));

export const labelled = (picture, label, help) =>
  [picture, h("span.label", h("span", label), help && h("small", help))];

export const pictureOf = (/** @type {Pick<Choice, "seat" | "icon">} */ { seat, icon: name }) =>
  seat ? pawn(playerAt(app.view, seat)) : icon(name);

const goesOn = (/** @type {Choice} */ choice) => choice.menu || choice.fields || choice.fetch;

/** A sheet follows the game, so it holds a way to find its menu, and not the menu. */
const under = (/** @type {() => Choice[]} */ listed, /** @type {Choice} */ { label }) => () =>
  listed()?.find((each) => each.menu && each.label === label)?.menu;

export async function pick(/** @type {Choice} */ choice, listed = () => [choice], back = undefined) {
  if (choice.fetch) {
    const menu = await request(`/api/menu/${choice.fetch}`);
    if (accepted(menu)) openMenu(() => menu, back);
  } else if (choice.menu) openMenu(under(listed, choice), back);
  else if (choice.kind === "back") closeSheet();
  else if (choice.fields) fill(choice);
  else if (choice.faces) askFaces(choice);
  else if (choice.command) choose(choice.command);
}

export function choiceButton(/** @type {Choice} */ choice, listed = undefined, back = undefined, more = {}) {
  const note = choice.advice ?? (back && choice.help);
  const content = [labelled(pictureOf(choice), choice.sentence ?? choice.label, note), goesOn(choice) && icon("more")];
  const held = !back && !goesOn(choice) && isBusy();
  return button(content, () => held || pick(choice, listed, back), {
    key: choice.command ?? choice.label,
    class: ["action", !choice.menu && choice.red && "red", more.class].flat(),
    "aria-disabled": held,
    "data-command": !goesOn(choice) && choice.command,
  });
}

/** The default is the big button, unless it is a list of places: those are chosen on the board. */
export function actions(/** @type {View} */ view) {
  const { moves } = view.offer;
  const isLead = (/** @type {Choice} */ choice, place) =>
    place === moves.default && !(choice.menu && leaves([choice])[0].at);
  return h("div.actions", { "data-focus": "actions", tabindex: -1 },
    moves.choices.map((choice, place) =>
      choiceButton(choice, () => app.view.offer?.moves.choices, null, { class: isLead(choice, place) && "lead" })),
    [...view.offer.interruptions, ...view.offer.decisive].map((choice) =>
      choiceButton(choice, () => [...app.view.offer.interruptions, ...app.view.offer.decisive], null, { class: "quiet" })));
}

/** `more()` gives what follows the choices. */
export function openMenu(/** @type {() => Menu} */ menuNow, back = undefined, more = () => null) {
  const { number } = app.view;
  openSheet(() => {
    const menu = app.view.number === number && menuNow();
    return menu && menu.choices.length > 0 && {
      title: [...(menu.trail ?? []), menu.title].join(" · "),
      body: [rows(() => menuNow()?.choices, () => openMenu(menuNow, back, more)), more(), back && button(say("back"), back)],
    };
  });
}

/** Settings are changed in place, and each run of other choices is a block of buttons. */
function rows(/** @type {() => Choice[]} */ listed, back) {
  const blocks = [];
  let run = null;
  for (const choice of listed()) {
    if (choice.value) blocks.push(control(choice, send));
    else if (choice.unfolded) blocks.push(h("h3", choice.label), rows(() => under(listed, choice)()?.choices, back));
    else {
      const isShortcut = listed().some(({ kind }) => kind === "group");
      if (blocks.at(-1) !== run) blocks.push(isShortcut && h("h3", say("likely")), (run = h("div.choices")));
      run.append(choiceButton(choice, listed, back));
    }
  }
  return blocks;
}

function askFaces(/** @type {Choice} */ choice, faces = []) {
  const { rev } = app.view;
  const told = (all) => choose([choice.command, ...all].join(" "));
  const tell = (all) => (all.length < choice.faces ? askFaces(choice, all) : told(all));
  openSheet(() => app.view.rev === rev && {
    title: say(choice.faces > 1 ? "which_face_of" : "which_face", { i: faces.length + 1 }),
    body: [
      h("div.faces", range(6).map((i) => button(die(i + 1, choice.red ? "red" : "blue"), () => tell([...faces, i + 1])))),
      button(say("box_rolls"), () => told(faces)),
    ],
  });
}
