/** Puts the client together. docs/web-client.md has a map of the modules. */

import { watchPlayer } from "./api/session.js";
import { showAccount } from "./dialogs/account.js";
import { closeDialog } from "./dialogs/dialog.js";
import { showHistory } from "./dialogs/history.js";
import { showLeaderboards } from "./dialogs/leaderboards.js";
import { showNewGame } from "./dialogs/new-game.js";
import { showRules } from "./dialogs/rules.js";
import { showStatistics } from "./dialogs/statistics.js";
import { showStuck } from "./dialogs/stuck.js";
import { showWin } from "./dialogs/win.js";
import { Dealer } from "./game/dealer.js";
import { Play } from "./game/play.js";
import { keepPresence } from "./game/presence.js";
import { followGame } from "./page/commentary.js";
import { byId } from "./page/dom.js";
import { advise, say } from "./page/messages.js";
import { Scoreboard } from "./page/scoreboard.js";
import { followKeys } from "./table/keyboard.js";
import { celebrate } from "./table/motion.js";
import { followPointer } from "./table/pointer.js";
import { Table } from "./table/table.js";
import { switchLanguage, translatePage, words } from "./words/language.js";

translatePage();

const play = new Play();
const dealer = new Dealer(play);
const table = new Table(byId("table"), { isPlayable: true });
const scoreboard = new Scoreboard(play);

followGame(table, play);
followPointer(table, play);
followKeys(table, play);
keepPresence(play);

const buttons = {
  undo: () => play.make({ kind: "undo" }),
  redo: () => play.make({ kind: "redo" }),
  hint: () => play.make({ kind: "hint" }),
  collect: () => play.make({ kind: "collect" }),
  new: () => showNewGame(play, dealer),
  statistics: showStatistics,
  history: () => showHistory(dealer),
  leaderboards: () => showLeaderboards(play.game?.draw ?? 1),
  rules: showRules,
  account: () => showAccount(dealer),
  language() {
    switchLanguage();
    advise("");
    table.refresh();
    scoreboard.show();
  },
};
for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);

play.on("seated", () => table.landed().then(() => scoreboard.markLoaded()));

play.on("moved", async ({ game, by }) => {
  if (game.status === "won") {
    await table.landed();
    if (play.game?.id !== game.id) return;
    celebrate();
    showWin(game, dealer);
  } else if (by && !game.legal_moves.length) {
    showStuck(words.noMoves, play, dealer);
  }
});

play.on("hinted", ({ move, message }) => move || showStuck(message, play, dealer));

play.on("gone", () => {
  say(words.replacedElsewhere);
  dealer.open();
});

watchPlayer((reason) => {
  closeDialog();
  dealer.open();
  say(reason === "revoked" ? words.signedOut : words.playerSwitched);
});

dealer.open();
