/** Contests and challenges: where they join the client. */

import { button } from "../dialogs/dialog.js";
import { addGameButton, addLink, addMenuEntry, onStart } from "../page/features.js";
import { showContest } from "./contest.js";
import { challenge, mayChallenge } from "./creation.js";
import { followDeadline } from "./deadline.js";
import { showContests } from "./list.js";
import { showGivingUp, showStart } from "./round.js";
import { untilChange } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Contest } from "./types.js" */

addMenuEntry({
  id: "contests",
  icon: "contest",
  label: () => contestWords.contests,
  open(client) {
    const onTable = client.play.game?.contest;
    if (onTable) showContest(onTable.id, client, () => showContests(client));
    else showContests(client);
  },
});

addLink("contest", showContest);
onStart(followDeadline);

addGameButton(({ dialog, game, back, run, ...client }) => {
  if (dialog === "stuck" || !mayChallenge(game)) return false;
  const make = () => run((closed) => challenge(game, client, back, closed));
  return button(contestWords.challengeFriend, make);
});

addGameButton(({ game: { contest }, back, play, dealer }) => {
  if (!contest) return false;
  return button(contestWords.standings, () => showContest(contest.id, { play, dealer }, back));
});

addGameButton(({ dialog, game, back, play, dealer }) => {
  const contest = /** @type {Contest | null} */ (play.contest);
  if (dialog === "history" || !game.contest || !contest) return false;
  const client = { play, dealer };
  if (dialog === "stuck") {
    const ask = () => showGivingUp(client, back, () => showContest(contest.id, client));
    return button(contestWords.giveUpRound, ask, "danger");
  }
  const next = contest.my_games.indexOf(null) + 1;
  if (!next || untilChange(contest) <= 0) return false;
  return button(contestWords.nextRound, () => showStart(contest, next, client, back), "primary");
});
