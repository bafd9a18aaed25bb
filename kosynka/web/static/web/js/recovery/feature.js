/** The links in letters: `/#confirm-email&code=…` and `/#reset-password&code=…`. */

import { Problem } from "../api/http.js";
import { call, useToken } from "../api/session.js";
import { newPasswordField, showForgottenPassword, signInForm } from "../dialogs/account.js";
import { button, closeDialog, load, note, openDialog } from "../dialogs/dialog.js";
import { arrival, onFragment } from "../page/address.js";
import { el } from "../page/dom.js";
import { isEmbedded } from "../page/embedding.js";
import { addLink } from "../page/features.js";
import { words } from "../words/language.js";
/** @import { Client } from "../page/features.js" */

/** A code is a secret, so unlike the rest of a link it is never stored, and is used only once. */
let unusedCode = arrival.fragment.get("code");
onFragment((fragment) => (unusedCode = fragment.get("code")));

/**
 * @param {string} key
 * @param {(code: string, client: Client) => void} show
 */
function addLetterLink(key, show) {
  addLink(key, (_, client) => {
    if (unusedCode && !isEmbedded) show(unusedCode, client);
    unusedCode = null;
  });
}

addLetterLink("confirm-email", (code) => {
  const outcome = load(el("div", { class: "menu" }), async () => {
    const text = await call("POST", "auth/email/confirm/", { body: { code } }).then(
      () => words.emailConfirmed,
      (error) => {
        if (error instanceof Problem && error.status === 400) return error.explanation;
        throw error;
      },
    );
    return [el("p", {}, text), button(words.done, closeDialog, "primary")];
  });
  openDialog({ title: words.email, body: [outcome] });
});

addLetterLink("reset-password", (code, client) => {
  const fields = [newPasswordField("password", words.newPassword), note(words.aboutNewPassword)];
  const reset = signInForm(client, fields, words.setPassword, async ({ password }) => {
    const { token } = await call("POST", "auth/reset/confirm/", { body: { code, password } });
    useToken(token);
  });
  const another = button(words.sendNewLink, () => showForgottenPassword(), "link");
  openDialog({ title: words.newPassword, body: [reset, another] });
});
