/** Who the player is, and the forms that change it. */

import { Problem } from "../api/http.js";
import { call, deletePlayer, logIn, logOut, register } from "../api/session.js";
import { keepLinkTo } from "../game/links.js";
import { el } from "../page/dom.js";
import { reopenLink } from "../page/fragments.js";
import { say } from "../page/messages.js";
import { words } from "../words/language.js";
import { playerName } from "../words/names.js";
import { button, closeDialog, taskRunner, load, note, openDialog } from "./dialog.js";
import { field, form } from "./fields.js";
/** @import { Player } from "../api/types.js" */
/** @import { Child } from "../page/dom.js" */
/** @import { Client } from "../page/features.js" */

const name = (value = "", help = words.aboutUsername) =>
  field("username", words.username, { value, autocomplete: "username", spellcheck: "false" }, help);

/** @type {(key: string, label: string) => HTMLElement} */
const password = (key, label) =>
  field(key, label, { type: "password", autocomplete: "current-password" });

/** @type {(key: string, label: string) => HTMLElement} */
const newPassword = (key, label) =>
  field(key, label, { type: "password", autocomplete: "new-password" }, words.aboutPassword);

/** @param {() => void} [back] */
export function showRegistration(back) {
  const fields = [name(), newPassword("password", words.password)];
  const registration = form(fields, words.register, async (values) => {
    const { player, isNew } = await register(values);
    say(isNew ? words.registered : words.registeredAlready(player.username));
  });
  openDialog({ title: words.register, body: [registration], back });
}

/**
 * A deal or a contest that was opened by its link comes along.
 * @param {Client} client
 * @param {boolean} isGuest
 * @param {() => void} back
 */
export function showLogIn(client, isGuest, back) {
  const { play, dealer } = client;
  const warning = isGuest && note(words.guestIsLeft);
  const fields = [name("", ""), password("password", words.password), warning];
  const entry = form(fields, words.logIn, async (credentials) => {
    await play.settled;
    await logIn(credentials);
    const { game } = play;
    if (game?.status === "active" && game.deal.kind === "custom") keepLinkTo(game);
    closeDialog();
    dealer.open().then(() => reopenLink(client));
    say(words.loggedIn);
  });
  openDialog({ title: words.logIn, body: [entry], back });
}

/** @param {Client} client */
export function showAccount(client) {
  const { dealer } = client;
  const back = () => showAccount(client);
  const { errorLine, run, runAndClose } = taskRunner();

  /**
   * A button that opens a form.
   * @param {string} title
   * @param {Child[]} fields
   * @param {(values: Record<string, string>) => Promise<unknown>} submit
   * @param {"primary" | "danger"} [variant]
   */
  function offer(title, fields, submit, variant) {
    const body = [form(fields, title, submit, { variant })];
    return button(title, () => openDialog({ title, body, back }), variant);
  }

  /** @param {string} message */
  function becomeAnother(message) {
    dealer.open();
    say(message);
  }

  /** @param {boolean} isGuest */
  const offerLogIn = (isGuest) => button(words.logIn, () => showLogIn(client, isGuest, back));

  const guestOffers = () => [
    button(words.register, () => showRegistration(back), "primary"),
    offerLogIn(true),
  ];

  const memberOffers = () => [
    offer(
      words.changePassword,
      [password("old_password", words.oldPassword), newPassword("new_password", words.newPassword)],
      (body) => call("POST", "me/password/", { body }).then(() => say(words.passwordChanged)),
    ),
    button(words.logOut, () => runAndClose(() => logOut().then(() => becomeAnother(words.loggedOut)))),
  ];

  /** @param {Player} player */
  const commonOffers = ({ username, guest }) => [
    offer(words.rename, [name(username)], async (body) => {
      say(words.renamed((await call("PATCH", "me/", { body })).username));
    }),
    button(words.download, () => run(download)),
    offer(
      words.deleteAccount,
      [el("p", {}, words.aboutDeleting), !guest && password("password", words.password)],
      (values) => deletePlayer(values).then(() => becomeAnother(words.deleted)),
      "danger",
    ),
  ];

  const menu = load(el("div", { class: "menu" }), async () => {
    try {
      /** @type {Player} */
      const player = await call("GET", "me/");
      return [
        el("p", { class: "name" }, playerName(player)),
        note(player.guest ? words.aboutGuest : words.aboutMember),
        ...(player.guest ? guestOffers() : memberOffers()),
        ...commonOffers(player),
      ];
    } catch (error) {
      // A banned player, or one who could not become a guest, may have another account.
      if (!(error instanceof Problem && [401, 403].includes(error.status))) throw error;
      return [error.status === 403 && el("p", {}, error.message), offerLogIn(false)];
    }
  });
  openDialog({ title: words.account, body: [menu, errorLine] });
}

async function download() {
  const text = JSON.stringify(await call("GET", "me/export/"));
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: "kosynka.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
