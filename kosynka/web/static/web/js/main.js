/** Puts a game on the table, and then loads the rest. docs/development.md maps the modules. */

import { GameSession } from "../../client/index.js";
import { client } from "./api/client.js";
import { connectToHost } from "./api/embedded.js";
import { Dealer } from "./game/dealer.js";
import { arrival, isEmbedded, onFragment } from "./page/browser.js";
import { askForHint, followGame } from "./page/commentary.js";
import { byId } from "./page/dom.js";
import { advise, say, warn } from "./page/messages.js";
import { Scoreboard } from "./page/scoreboard.js";
import { followKeys } from "./table/keyboard.js";
import { followPointer } from "./table/pointer.js";
import { Table } from "./table/table.js";
import { language, translatePage, words } from "./words/language.js";

translatePage();

const session = new GameSession(client);
const dealer = new Dealer(session, async (game, request) =>
  (await screens()).askToEnd(game, request),
);
const app = { session, dealer };
const table = new Table(byId("table"), { isPlayable: true });
const scoreboard = new Scoreboard(session);

followGame(table, session);
followPointer(table, session);
followKeys(table, session);
if (isEmbedded) connectToHost(client, session);

/** @type {Promise<typeof import("./screens.js")> | undefined} */
let loadingScreens;

function screens() {
  loadingScreens ??= import("./screens.js").then(
    (loaded) => {
      loaded.followOutcome(table, app);
      loaded.startFeatures(app);
      return loaded;
    },
    (error) => {
      // Chromium remembers a failed import for as long as the page lives.
      warn(words.partlyLoaded, "loading");
      throw error;
    },
  );
  return loadingScreens;
}

function redraw() {
  client.language = language;
  advise("");
  table.translate();
  scoreboard.show();
}

/** @type {Record<string, () => unknown>} The other buttons are in screens.js. */
const buttons = {
  undo: () => session.undo(),
  redo: () => session.redo(),
  collect: () => session.collect(),
  async hint() {
    const hint = await askForHint(session);
    if (hint && !hint.move) (await screens()).showStuck(hint.message, app);
  },
  settings: async () => (await screens()).showSettings(redraw),
};
for (const button of document.querySelectorAll("nav button, .tools button")) {
  const press = buttons[button.id] ?? (async () => (await screens()).pressButton(button.id, app));
  button.addEventListener("click", () => press());
}

session.on("opened", () => {
  table.animationsFinished().then(() => scoreboard.markLoaded());
  screens();
});

client.on("playerChanged", async (cause) => {
  if (cause === "requested") return; // the dialog that asked for it opens the next game
  dealer.open();
  say(cause === "signedOut" ? words.signedOut : words.playerSwitched);
  (await screens()).closeDialog();
});

const opening = dealer.open();

/** @param {URLSearchParams} fragment */
async function openLink(fragment) {
  await opening;
  const { keepLink, reopenLink } = await screens();
  // With no link in the address, this tab may still have one open from before a reload.
  if (keepLink(fragment) || fragment === arrival.fragment) reopenLink(app);
}
openLink(arrival.fragment);
onFragment(openLink);
