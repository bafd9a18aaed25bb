/** Puts the client together. docs/web-client.md has a map of the modules. */

import { watchPlayer } from "./api/session.js";
import { showAccount } from "./dialogs/account.js";
import { closeDialog, closeTableDialog } from "./dialogs/dialog.js";
import { askToEnd } from "./dialogs/ending.js";
import { showHistory } from "./dialogs/history.js";
import { showLeaderboards } from "./dialogs/leaderboards.js";
import { showNewGame } from "./dialogs/new-game.js";
import { showRules } from "./dialogs/rules.js";
import { showStatistics } from "./dialogs/statistics.js";
import { deadEnd, showStuck } from "./dialogs/stuck.js";
import { showWin } from "./dialogs/win.js";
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
import { Scoreboard } from "./page/scoreboard.js";
import { followUnsent } from "./page/unsent.js";
import { followKeys } from "./table/keyboard.js";
import { celebrate } from "./table/motion.js";
import { followPointer } from "./table/pointer.js";
import { Table } from "./table/table.js";
import { switchLanguage, translatePage, words } from "./words/language.js";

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
  statistics: showStatistics,
  history: () => showHistory(client),
  leaderboards: () => showLeaderboards(play.game),
  rules: showRules,
  account: () => showAccount(client),
  language() {
    switchLanguage();
    translate();
    advise("");
    table.refresh();
    scoreboard.show();
  },
};
// An embedded page has no Account.
for (const [id, act] of Object.entries(buttons)) byId(id)?.addEventListener("click", () => act());

play.on("seated", ({ game }) => {
  if (game.status === "active") closeTableDialog();
  table.landed().then(() => scoreboard.markLoaded());
});

play.on("moved", async ({ game, by }) => {
  closeTableDialog();
  if (game.status === "won") {
    await table.landed();
    if (play.game?.id !== game.id) return;
    celebrate();
    showWin(game, client);
  } else if (by && by !== "undo" && !play.waiting.length) {
    const reason = deadEnd(game);
    if (reason) showStuck(reason, client);
  }
});

play.on("hinted", ({ move, message }) => move || showStuck(message, client));

watchPlayer((reason) => {
  closeDialog();
  dealer.open();
  say(reason === "revoked" ? words.signedOut : words.playerSwitched);
});

followLinks(client, dealer.open());
