/** The Account dialog and its forms, and the dialogs that a link in a letter opens. */

import { call, client, keepTrying, Problem, session } from "../api/client.js";
import { reopenInvitation } from "../contests/contest.js";
import { openGame } from "../game/dealer.js";
import { keepLinkTo } from "../game/deals.js";
import { isEmbedded } from "../page/browser.js";
import { el, fill } from "../page/dom.js";
import { explain, say } from "../page/messages.js";
import { words } from "../words/language.js";
import { playerName } from "../words/names.js";
import {
  button,
  closeDialog,
  confirmAction,
  load,
  note,
  openDialog,
  pushDialog,
  runAndClose,
  runAndGoBack,
  runTask,
} from "./dialog.js";
import { checkbox, field, form } from "./fields.js";
/** @import { GameSummary } from "../../../client/index.js" */
/** @import { Player } from "../api/types.js" */
/** @import { Child } from "../page/dom.js" */
/** @import { Task } from "./dialog.js" */

const GENERATED_NAME = /^guest-[2-9a-z]{8}$/;

const nameField = (value = "", help = words.aboutUsername) =>
  field("username", words.username, { value, autocomplete: "username", spellcheck: "false" }, help);

const passwordField = (name = "password", label = words.password) =>
  field(name, label, { type: "password", autocomplete: "current-password" });

/** @type {(name: string, label: string) => HTMLElement} */
const newPasswordField = (name, label) =>
  field(name, label, { type: "password", autocomplete: "new-password" }, words.aboutPassword);

/** @param {string} help `type="email"` would refuse addresses in other alphabets. */
const emailField = (help) =>
  field(
    "email",
    words.email,
    { inputmode: "email", autocomplete: "email", spellcheck: "false" },
    help,
  );

/** @returns {Promise<boolean>} Whether the operator has set up mail. */
const isEmailEnabled = async () => (await call("GET", "")).email_enabled;

/**
 * @param {string} title
 * @param {string} text
 */
function showNotice(title, text) {
  openDialog({ title, body: [el("p", {}, text), button(words.done, closeDialog, "primary")] });
}

export function showRegistration() {
  const fields = [nameField(), newPasswordField("password", words.password)];
  const registration = form(fields, words.register, async ({ username, password }) => {
    const { player, isNew } = await client.register({ username, password });
    say(isNew ? words.registered : words.registeredAlready(player.username));
  });
  pushDialog({ title: words.register, body: [registration] });
}

/**
 * Run a task that shows the player's name to friends. A guest who has no name is asked for one.
 * @param {AbortSignal} closed
 * @param {Task} task
 */
export async function requireName(closed, task) {
  /** @type {Player | null} */
  const player = isEmbedded ? null : await call("GET", "me/", { signal: closed });
  if (!player?.guest || !GENERATED_NAME.test(player.username)) return task(closed);
  const fields = [el("p", {}, words.nameForFriends), nameField()];
  const naming = form(fields, words.resume, async (body, signal) => {
    await call("PATCH", "me/", { body, signal });
    await task(signal);
  });
  pushDialog({ title: words.yourName, body: [naming], isStep: true });
}

/**
 * A form that signs in to an account. It offers to bring a guest's games along, and reopens a deal
 * or a contest that was opened by its link.
 * @param {Child[]} fields
 * @param {string} label
 * @param {(values: Record<string, string>) => Promise<unknown>} signIn
 */
function signInForm(fields, label, signIn) {
  const offer = el("div", {}, checkbox("merge", words.bringGames, true), note(words.aboutBringing));
  // If the check fails, the offer stays: the guest's games would otherwise be lost for good.
  const check = hasGuestGames().then((has) => (offer.hidden = !has), explain);
  return form([...fields, offer], label, async ({ merge, ...values }) => {
    await Promise.all([check, session.settled()]);
    const guestToken = merge && !offer.hidden && client.token;
    const { game } = session;
    await signIn(values);
    const outcome = guestToken ? await mergeGuest(guestToken) : "";
    if (game?.status === "active" && game.deal.kind === "custom") keepLinkTo(game);
    closeDialog();
    openGame().then(reopenInvitation);
    say(`${words.loggedIn} ${outcome}`.trim());
  });
}

async function hasGuestGames() {
  if (!client.token) return false;
  try {
    /** @type {[Player, {results: GameSummary[]}]} */
    const [player, games] = await Promise.all([call("GET", "me/"), call("GET", "games/")]);
    return player.guest && games.results.some((game) => game.started_at);
  } catch (error) {
    if (isSignedOutOrBanned(error)) return false;
    throw error;
  }
}

/** @param {unknown} error */
const isSignedOutOrBanned = (error) =>
  error instanceof Problem && [401, 403].includes(error.status);

/** @param {string} token The guest's. Returns what to tell the player. */
async function mergeGuest(token) {
  let attempts = 0;
  const merge = () => {
    attempts += 1;
    return call("POST", "me/merge/", { body: { guest_token: token } });
  };
  try {
    // It is never called off, since the guest's token is stored nowhere any more.
    await keepTrying(merge);
  } catch (error) {
    // After a lost answer, the repeat is refused because the guest is already gone.
    const isRepeat = attempts > 1 && error instanceof Problem && error.status === 400;
    if (!isRepeat) return `${words.gamesNotBrought} ${explain(error)}`;
  }
  return words.gamesBrought;
}

export function showLogIn() {
  const fields = [nameField("", ""), passwordField()];
  const entry = signInForm(fields, words.logIn, ({ username, password }) =>
    client.logIn({ username, password }),
  );
  const recovery = el("div", { class: "menu" });
  const forgot = button(words.forgotPassword, showForgottenPassword, "link");
  isEmailEnabled().then((isEnabled) => fill(recovery, isEnabled && forgot), explain);
  pushDialog({ title: words.logIn, body: [entry, recovery] });
}

function showForgottenPassword() {
  const request = form([emailField(words.aboutReset)], words.sendLink, async (body) => {
    await call("POST", "auth/reset/", { body });
    showNotice(words.checkMail, words.resetSent(body.email));
  });
  pushDialog({ title: words.forgotPassword, body: [request] });
}

/** @param {string} code From a letter's link. It is a secret, so it is never stored. */
export function showPasswordReset(code) {
  const fields = [newPasswordField("password", words.newPassword), note(words.aboutNewPassword)];
  const reset = signInForm(fields, words.setPassword, async ({ password }) => {
    const { token } = await call("POST", "auth/reset/confirm/", { body: { code, password } });
    await client.useToken(token);
  });
  const another = button(words.sendNewLink, showForgottenPassword, "link");
  openDialog({ title: words.newPassword, body: [reset, another] });
}

/** @param {string} code From a letter's link. */
export function showEmailConfirmation(code) {
  const outcome = load(el("div", { class: "menu" }), async () => {
    const text = await call("POST", "auth/email/confirm/", { body: { code } }).then(
      () => words.emailConfirmed,
      (error) => {
        if (error instanceof Problem && error.status === 400) return explain(error);
        throw error;
      },
    );
    return [el("p", {}, text), button(words.done, closeDialog, "primary")];
  });
  openDialog({ title: words.email, body: [outcome] });
}

export function showAccount() {
  const menu = el("div", { class: "menu" });
  openDialog({ title: words.account, body: [menu], onShow: () => load(menu, accountMenu) });
}

async function accountMenu() {
  try {
    /** @type {Player} */
    const player = await call("GET", "me/");
    const hasMail = !player.guest && (await isEmailEnabled());
    return [
      el("p", { class: "name" }, playerName(player)),
      note(player.guest ? words.aboutGuest : words.aboutMember),
      !player.guest && !hasMail && note(words.noRecovery),
      ...(hasMail ? emailButtons(player) : []),
      ...(player.guest ? guestButtons() : memberButtons()),
      ...commonButtons(player),
    ];
  } catch (error) {
    // A banned player, or a visitor who could not become a guest, may have another account.
    if (client.token && !isSignedOutOrBanned(error)) throw error;
    const isBanned = error instanceof Problem && error.status === 403;
    return [isBanned && el("p", {}, error.message), button(words.logIn, showLogIn)];
  }
}

/**
 * A button that opens a form.
 * @param {string} title
 * @param {Child[]} fields
 * @param {(values: Record<string, string>) => Promise<unknown>} submit
 * @param {"primary" | "danger"} [variant]
 */
function formButton(title, fields, submit, variant) {
  const body = [form(fields, title, submit, { variant })];
  return button(title, () => pushDialog({ title, body }), variant);
}

/** @param {string} message */
function continueAsGuest(message) {
  openGame();
  say(message);
}

const guestButtons = () => [
  button(words.register, showRegistration, "primary"),
  button(words.logIn, showLogIn),
];

/** @param {Player} player */
function emailButtons({ email }) {
  const fields = [emailField(words.aboutEmail), passwordField()];
  /** @param {Record<string, string>} body */
  async function setEmail(body) {
    await call("PUT", "me/email/", { body });
    showNotice(words.checkMail, words.confirmationSent(body.email));
  }
  if (!email) return [note(words.noEmail), formButton(words.addEmail, fields, setEmail, "primary")];
  const remove = () => runAndGoBack(() => call("DELETE", "me/email/"));
  return [
    note(`${words.email}: `, el("bdi", {}, email)),
    formButton(words.changeEmail, fields, setEmail),
    button(words.removeEmail, () =>
      confirmAction(words.removeEmail, words.aboutRemovingEmail, remove),
    ),
  ];
}

const memberButtons = () => [
  formButton(
    words.changePassword,
    [
      passwordField("old_password", words.oldPassword),
      newPasswordField("new_password", words.newPassword),
    ],
    (body) => call("POST", "me/password/", { body }).then(() => say(words.passwordChanged)),
  ),
  button(words.logOut, () =>
    runAndClose(() => client.logOut().then(() => continueAsGuest(words.loggedOut))),
  ),
];

/** @param {Player} player */
const commonButtons = ({ username, guest }) => [
  formButton(words.rename, [nameField(username)], async (body) => {
    say(words.renamed((await call("PATCH", "me/", { body })).username));
  }),
  button(words.download, () => runTask(download)),
  formButton(
    words.deleteAccount,
    [el("p", {}, words.aboutDeleting), !guest && passwordField()],
    (values) => client.deleteAccount(values).then(() => continueAsGuest(words.deleted)),
    "danger",
  ),
];

async function download() {
  const text = JSON.stringify(await call("GET", "me/export/"));
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: "kosynka.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
