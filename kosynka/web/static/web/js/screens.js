/** The dialogs, which the table does not need. main.js loads them after it. */

import { openInvitation, reopenInvitation, showContests } from "./contests/contest.js";
import { followRounds } from "./contests/round.js";
import { showAccount, showEmailConfirmation, showPasswordReset } from "./dialogs/account.js";
import { openDaily } from "./dialogs/calendar.js";
import { showHistory } from "./dialogs/history.js";
import { showLeaderboards } from "./dialogs/leaderboards.js";
import { showNewGame } from "./dialogs/new-game.js";
import { followOutcome } from "./dialogs/outcome.js";
import { showRules } from "./dialogs/rules.js";
import { showSettings } from "./dialogs/settings.js";
import { showStatistics } from "./dialogs/statistics.js";
import { arrival, isEmbedded } from "./page/browser.js";

export { closeDialog } from "./dialogs/dialog.js";
export { showStuck } from "./dialogs/outcome.js";

/** @type {Record<string, () => unknown>} Keyed by the button's id in table.html. */
export const buttons = {
  new: showNewGame,
  daily: openDaily,
  statistics: showStatistics,
  history: showHistory,
  leaderboards: showLeaderboards,
  contests: showContests,
  rules: showRules,
  account: showAccount,
  settings: showSettings,
};

/** @param {URLSearchParams} fragment Of a contest's invitation, or of a link in a letter. */
export function openLink(fragment) {
  const invitation = fragment.get("contest");
  const code = !isEmbedded && fragment.get("code");
  if (invitation !== null) openInvitation(invitation);
  else if (code && fragment.has("confirm-email")) showEmailConfirmation(code);
  else if (code && fragment.has("reset-password")) showPasswordReset(code);
  else if (fragment === arrival.fragment) reopenInvitation();
}

followOutcome();
followRounds();
