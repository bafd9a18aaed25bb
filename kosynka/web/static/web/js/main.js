/** Puts the client together. docs/web-client.md has a map of the modules. */

import { watchPlayer } from "./api/session.js";
import { showAccount } from "./dialogs/account.js";
import { closeDialog } from "./dialogs/dialog.js";
import { showHistory } from "./dialogs/history.js";
import { showLeaderboards } from "./dialogs/leaderboards.js";
import { askToEnd, showNewGame } from "./dialogs/new-game.js";
import { showRules } from "./dialogs/rules.js";
import { showSettings } from "./dialogs/settings.js";
import { showStatistics } from "./dialogs/statistics.js";
import { Dealer } from "./game/dealer.js";
import { hintsFor } from "./game/hints.js";
import { Play } from "./game/play.js";
import { keepPresence } from "./game/presence.js";
import { followGame } from "./page/commentary.js";
import { byId, el, sprite } from "./page/dom.js";
import { hasHost } from "./page/embedding.js";
import { menuEntries, startFeatures } from "./page/features.js";
import { followLinks } from "./page/fragments.js";
import { informHost } from "./page/host.js";
import { advise, say } from "./page/messages.js";
import { followOutcome } from "./page/outcome.js";
import { Scoreboard } from "./page/scoreboard.js";
import { followUnsent } from "./page/unsent.js";
import { followKeys } from "./table/keyboard.js";
import { followPointer } from "./table/pointer.js";
import { Table } from "./table/table.js";
import { translatePage, words } from "./words/language.js";

const play = new Play();
const dealer = new Dealer(play, askToEnd);
const client = { play, dealer };

for (const { id, icon, open } of menuEntries) {
  byId("rules").before(el("button", { id }, sprite(`icon-${icon}`), el("span")));
  byId(id).addEventListener("click", () => open(client));
}

function translate() {
  for (const { id, label } of menuEntries) byId(id).lastElementChild?.replaceChildren(label());
  translatePage();
}
translate();

const table = new Table(byId("table"), { isPlayable: true });
const scoreboard = new Scoreboard(play);

followGame(table, play);
followOutcome(table, client);
followUnsent(play);
followPointer(table, play);
followKeys(table, play);
keepPresence(play, dealer);
if (hasHost) informHost(play);
startFeatures(client);

const buttons = {
  undo: () => play.make({ kind: "undo" }),
  redo: () => play.make({ kind: "redo" }),
  hint: hintsFor(play),
  collect: () => play.make({ kind: "collect" }),
  new: () => showNewGame(client),
  statistics: () => showStatistics(play.game),
  history: () => showHistory(client),
  leaderboards: () => showLeaderboards(play.game),
  rules: showRules,
  account: () => showAccount(client),
  settings: () =>
    showSettings(() => {
      translate();
      advise("");
      table.translate();
      scoreboard.show();
    }),
};
// An embedded page has no Account.
for (const [id, act] of Object.entries(buttons)) byId(id)?.addEventListener("click", () => act());

play.on("seated", () => table.animationsFinished().then(() => scoreboard.markLoaded()));

watchPlayer((reason) => {
  closeDialog();
  dealer.open();
  say(reason === "revoked" ? words.signedOut : words.playerSwitched);
});

followLinks(client, dealer.open());
