/** A contest's table, which shows how far each entrant has got. */

import { actions, button, note } from "../dialogs/dialog.js";
import { grid, rankBadge, row } from "../dialogs/lists.js";
import { el } from "../page/dom.js";
import { duration, NO_VALUE, number } from "../words/format.js";
import { words } from "../words/language.js";
import { DECK_SIZE, entrantName } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { ContestPoller } from "./polling.js" */
/** @import { Contest, Entrant, Snapshot, Round } from "./types.js" */

/**
 * @param {Snapshot} snapshot
 * @param {ContestPoller} poller
 * @param {(entrant: Entrant) => void} choose
 */
export function standingsOf({ contest, standings, player }, poller, choose) {
  const { results, next, total, me } = standings;
  const isClosed = contest.status === "closed";
  const heading = el("h3", {}, isClosed ? contestWords.finalStandings : contestWords.standings);
  if (!total) return [heading, note(isClosed ? contestWords.nobodyCame : contestWords.nobody)];

  /** @param {Entrant} entrant */
  const isMine = (entrant) => entrant.player?.id === player.id;

  /** @param {Entrant} entrant */
  function line(entrant) {
    const { rank, won, cards, rounds } = entrant;
    const name = entrant.player ? button("", () => choose(entrant)) : el("span");
    name.append(entrantName(entrant), isMine(entrant) ? ` (${words.you})` : "");
    name.dataset.key = entrant.player?.id;
    const isPlaying = rounds.some((round) => round?.status === "active");
    const progress = [
      el("div", { class: "progress" }, ...rounds.map(bar)),
      note(
        contestWords.cardsUp(cards, DECK_SIZE * rounds.length),
        isPlaying && ` · ${contestWords.playing}`,
      ),
    ];
    const element = row(
      rankBadge(rank, cards > 0),
      el("div", {}, name, ...(entrant.player ? progress : [])),
      `${won}/${rounds.length}`,
      valueOf(entrant, contest),
    );
    element.classList.toggle("mine", isMine(entrant));
    element.classList.toggle("unranked", rank === null);
    return element;
  }

  const headings = [words.rank, words.player, contestWords.wins, words.metrics[contest.rank_by]];
  const table = grid(headings, el("tbody", {}, ...results.map(line)), "board standings");
  if (me && !results.some(isMine)) table.append(el("tfoot", {}, line(me)));
  return [
    heading,
    table,
    (next || !poller.isFirstPage) &&
      actions(
        !poller.isFirstPage && button(contestWords.higher, () => poller.turnPage(null)),
        next && button(contestWords.lower, () => poller.turnPage(next)),
      ),
    note(
      `${contestWords.entrants(total)}. `,
      isClosed ? contestWords.replaysNow : contestWords.replaysLater,
    ),
  ];
}

/** @param {Round | null} round */
function bar(round) {
  const element = el("span", { class: round?.status });
  element.style.setProperty("--share", `${(100 * (round?.cards ?? 0)) / DECK_SIZE}%`);
  return element;
}

/**
 * @param {Entrant} entrant
 * @param {Contest} contest
 */
function valueOf({ player, won, value }, { rank_by }) {
  if (!player || (!won && rank_by !== "score")) return NO_VALUE;
  return rank_by === "time" ? duration(value) : number(value);
}
