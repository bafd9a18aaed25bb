/** The links in letters: `/#confirm-email&code=…` and `/#reset-password&code=…`. */

import { call, client, Problem } from "../api/client.js";
import { newPasswordField, showForgottenPassword, signInForm } from "./account.js";
import { button, closeDialog, load, note, openDialog } from "./dialog.js";
import { arrival, isEmbedded, onFragment } from "../page/browser.js";
import { el } from "../page/dom.js";
import { addLink } from "../page/features.js";
import { explain } from "../page/messages.js";
import { words } from "../words/language.js";
/** @import { App } from "../page/features.js" */

/** A code is a secret, so unlike the rest of a link it is never stored, and is used only once. */
let unusedCode = arrival.fragment.get("code");
onFragment((fragment) => (unusedCode = fragment.get("code")));

/**
 * @param {string} key
 * @param {(code: string, app: App) => void} show
 */
function addLetterLink(key, show) {
  addLink(key, (_, app) => {
    if (unusedCode && !isEmbedded) show(unusedCode, app);
    unusedCode = null;
  });
}

addLetterLink("confirm-email", (code) => {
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
});

addLetterLink("reset-password", (code, app) => {
  const fields = [newPasswordField("password", words.newPassword), note(words.aboutNewPassword)];
  const reset = signInForm(app, fields, words.setPassword, async ({ password }) => {
    const { token } = await call("POST", "auth/reset/confirm/", { body: { code, password } });
    await client.useToken(token);
  });
  const another = button(words.sendNewLink, () => showForgottenPassword(), "link");
  openDialog({ title: words.newPassword, body: [reset, another] });
});
