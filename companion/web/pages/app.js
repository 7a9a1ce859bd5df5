// What every page shares: the state, the frame around it, the sheet, and sending a command.

import { caller, follow, insist } from "./api.js";
import { icon } from "./art.js";
import { button, h, patch } from "./dom.js";
import { device } from "./memory.js";
import { learn, say } from "./words.js";

export const LANGUAGES = { en: "English", es: "Español" };

// A second tap, or one aimed at buttons that have just changed, must not answer the next prompt.
const SETTLE_MS = 400;
const NOTICE_MS = 7000;
const COMMAND_TRIES = 12;

export const app = {
  session: null,
  view: /** @type {View} */ (null),
  phones: { joined: [], screens: 0 },
  linked: true,
  notice: null,
  spoken: "",
};

const root = document.getElementById("page");
const dialog = document.querySelector("dialog");
let page = null;
let sheet = null;
let unfollow = () => {};
let whenDenied = null;
let chosenAt = null;
let settling = null;

/** A page has `draw()`, and may have `tools()`, `changed(before, news)`, `enter()`, `leave()`. */
export function show(next) {
  page?.leave?.();
  page = next;
  sheet = null;
  page.enter?.();
  draw();
}

export function draw() {
  const region = document.activeElement?.closest("[data-focus]")?.getAttribute("data-focus");
  const content = sheet?.();
  if (!content) sheet = null;
  patch(root, frame(content));
  if (content) patch(dialog, sheetFrame(content));
  if (content && !dialog.open) dialog.showModal();
  if (!content && dialog.open) dialog.close();
  if (!content) patch(dialog);
  if (region && document.activeElement === document.body) {
    const home = document.querySelector(`[data-focus="${region}"]`);
    const next = home?.querySelector(".target, button:not(.quiet), input");
    /** @type {HTMLElement} */ (next ?? document.querySelector(".actions button, .actions"))?.focus({ preventScroll: true });
  }
}

/** Wraps a change of state, for use as a handler. */
export const change = (mutate) => (event) => {
  mutate(event);
  draw();
};

/** `content()` gives { title, body }, or nothing once the sheet has lost its point. */
export function openSheet(content) {
  sheet = content;
  app.notice = null;
  draw();
  dialog.scrollTop = 0;
}

export const closeSheet = () => openSheet(null);

dialog.addEventListener("close", () => sheet && !dialog.open && closeSheet());
dialog.addEventListener("click", (event) => event.target === dialog && closeSheet());

/** `remedy` is a button's label and what it does. */
export function notify(text, remedy) {
  const notice = (app.notice = { text, remedy });
  if (!remedy) setTimeout(() => app.notice === notice && dismiss(), NOTICE_MS);
  draw();
}

const dismiss = change(() => (app.notice = null));

/** Whether the box said yes. If not, the page says why. */
export function accepted(answer) {
  if (answer.status !== 200) notify(answer.error?.message ?? say("unreachable"));
  return answer.status === 200;
}

export async function setLanguage(language) {
  caller.language = language;
  const catalogue = await insist("/api/words");
  caller.language = catalogue.language;
  learn(catalogue);
}

export function watchGame(denied) {
  whenDenied = denied;
  unfollow();
  const on = {
    message: see,
    phones: change((phones) => (app.phones = phones)),
    link: (linked) => linked !== app.linked && change(() => (app.linked = linked))(),
    denied() {
      unfollow();
      Object.assign(app, { view: null, linked: true });
      whenDenied = sheet = null;
      denied();
    },
  };
  unfollow = follow("/api/events?page", on, Boolean(app.session.seat));
}

function see(/** @type {View} */ view, afresh) {
  const before = app.view;
  if (before && view.rev < before.rev && !afresh) return;
  app.view = view;
  if (before && view.rev !== before.rev) {
    if (chosenAt === before.rev || offered(before) !== offered(view)) settle();
    app.spoken = view.announcement.join(". ");
    page.changed?.(before, app.spoken);
  }
  draw();
}

const offered = (/** @type {View} */ view) => view.options.map((option) => option.command).join();

const isSending = () => chosenAt === app.view.rev;

export const isBusy = () => isSending() || settling !== null;

function settle() {
  clearTimeout(settling);
  settling = setTimeout(change(() => (settling = null)), SETTLE_MS);
}

/** Send what was chosen from the view on screen. The box refuses it if that view is stale. */
export async function choose(command) {
  if (isSending()) return null;
  const [rev, askedIn] = [app.view.rev, sheet];
  chosenAt = rev;
  draw();
  const answer = await send(command, rev);
  if (chosenAt === rev) chosenAt = null;
  if (answer && sheet && sheet === askedIn) closeSheet();
  else draw();
  return answer;
}

/** The answer if it was done, else null. The id makes it safe to try again. */
export async function send(command, rev) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  app.notice = null;
  /** @type {Answer} */
  const answer = await insist("/api/command", { command, rev, id }, COMMAND_TRIES);
  if (answer.view && app.view) see(answer.view);
  if (answer.ok) return answer;
  const remedy = answer.error?.remedy;
  const take = async () => (await choose(remedy.command)) && remedy.retry && choose(command);
  notify(answer.error?.message ?? say("unreachable"), remedy && [remedy.label, take]);
  return null;
}

export const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function frame(covered) {
  return [
    h("header.bar",
      h("h1", h("img", { src: "/pages/logo.svg", alt: "" }), h("span", "Tabletop Companion")),
      h("div.tools", page.tools?.(), languageButton())),
    h("main", { class: [page.name, !app.linked && "cut-off"], "data-rev": app.view?.rev },
      h("div.banners", { role: "status" },
        !app.linked && h("p.banner", icon("warning"), say("cut_off")),
        (app.view?.warnings ?? []).map((text) => h("p.banner", icon("warning"), text))),
      h("div.content", { key: page.name }, page.draw()),
      h("p.unseen", { "aria-live": "polite" }, app.spoken),
      noticeBar(!covered)),
  ];
}

function languageButton() {
  const codes = Object.keys(LANGUAGES);
  const next = codes[(codes.indexOf(caller.language) + 1) % codes.length];
  async function speak() {
    device.set("language", next);
    await setLanguage(next);
    if (whenDenied) watchGame(whenDenied);
    show(page);
  }
  return button(LANGUAGES[next], speak, { class: "quiet", lang: next });
}

const closer = (onclick) =>
  button(icon("close"), onclick, { class: "quiet close", "aria-label": say("close") });

function noticeBar(here) {
  const { text, remedy: offer } = (here && app.notice) || {};
  return h("div.notices", { role: "alert" },
    text && h("div.notice", h("p", text), offer && button(...offer), closer(dismiss)));
}

function sheetFrame({ title, body }) {
  return h("div.sheet", { "data-focus": "sheet" },
    h("div.sheet-head", h("h2", { id: "sheet-title" }, title), closer(closeSheet)),
    h("div.stack", { key: title }, body),
    noticeBar(true));
}
