/** Everything that the table does not need: dialogs and features. main.js loads it afterwards. */

import "./contests/feature.js";
import "./daily/feature.js";
import { showAccount } from "./dialogs/account.js";
import { showHistory } from "./dialogs/history.js";
import { showLeaderboards } from "./dialogs/leaderboards.js";
import { showNewGame } from "./dialogs/new-game.js";
import "./dialogs/recovery.js";
import { showRules } from "./dialogs/rules.js";
import { showStatistics } from "./dialogs/statistics.js";
import { onButton } from "./page/features.js";
import "./review/review.js";

export { closeDialog } from "./dialogs/dialog.js";
export { askToEnd } from "./dialogs/new-game.js";
export { followOutcome } from "./dialogs/outcome.js";
export { showSettings } from "./dialogs/settings.js";
export { showStuck } from "./dialogs/stuck.js";
export { keepLink, pressButton, reopenLink, startFeatures } from "./page/features.js";

onButton("new", showNewGame);
onButton("statistics", ({ session }) => showStatistics(session.game));
onButton("history", showHistory);
onButton("leaderboards", ({ session }) => showLeaderboards(session.game));
onButton("rules", () => showRules());
onButton("account", showAccount);
