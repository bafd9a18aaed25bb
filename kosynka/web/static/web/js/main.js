/** Puts a game on the table, and then loads the rest. docs/development.md maps the modules. */

import { client, session } from "./api/client.js";
import { connectToHost } from "./api/embedded.js";
import { openGame } from "./game/dealer.js";
import { arrival, isEmbedded, onFragment } from "./page/browser.js";
import { askForHint, followGame } from "./page/commentary.js";
import { say, warn } from "./page/messages.js";
import { followScore } from "./page/scoreboard.js";
import { followKeys } from "./table/keyboard.js";
import { followPointer } from "./table/pointer.js";
import { translatePage, words } from "./words/language.js";

translatePage();
followGame();
followScore();
followPointer();
followKeys();
if (isEmbedded) connectToHost(client, session);

const screens = () =>
  import("./screens.js").catch((error) => {
    // Chromium remembers a failed import for as long as the page lives.
    warn(words.partlyLoaded, "loading");
    throw error;
  });

/** @type {Record<string, () => unknown>} The other buttons are in screens.js. */
const buttons = {
  undo: () => session.undo(),
  redo: () => session.redo(),
  collect: () => session.collect(),
  async hint() {
    const hint = await askForHint();
    if (hint && !hint.move) (await screens()).showStuck(hint.message);
  },
};
for (const button of document.querySelectorAll("nav button, .tools button")) {
  const press = buttons[button.id] ?? (async () => (await screens()).buttons[button.id]());
  button.addEventListener("click", () => press());
}

session.on("opened", screens);

client.on("playerChanged", async (cause) => {
  if (cause === "requested") return; // the dialog that asked for it opens the next game
  openGame();
  say(cause === "signedOut" ? words.signedOut : words.playerSwitched);
  (await screens()).closeDialog();
});

const opening = openGame();

/** @param {URLSearchParams} fragment */
async function openLink(fragment) {
  await opening;
  (await screens()).openLink(fragment);
}
openLink(arrival.fragment);
onFragment(openLink);
