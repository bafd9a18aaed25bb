/** A contest's standings: each entrant's progress and rounds, and who has won. */

import { call } from "../api/client.js";
import { actions, button, load, note, pushDialog, runAndGoBack } from "../dialogs/dialog.js";
import { grid, rankBadge, row } from "../dialogs/lists.js";
import { showReplay } from "../dialogs/replay.js";
import { el } from "../page/dom.js";
import { duration, NO_VALUE, number } from "../words/format.js";
import { words } from "../words/language.js";
import { playerTitle } from "../words/names.js";
import { contestOnTable, DECK_SIZE, entrantCaution, entrantName, roundItem } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Contest, Entrant, Round, Snapshot, Standings } from "../api/types.js" */
/** @import { Child } from "../page/dom.js" */

/**
 * @param {Snapshot} snapshot
 * @param {Child[]} pageButtons
 */
export function standingsOf(snapshot, ...pageButtons) {
  const { contest, standings, player } = snapshot;
  const { results, total, me } = standings;
  const isClosed = contest.status === "closed";
  const heading = el("h3", {}, isClosed ? contestWords.finalStandings : contestWords.standings);
  if (!total) return [heading, note(isClosed ? contestWords.nobodyCame : contestWords.nobody)];

  /** @param {Entrant} entrant */
  const isMine = (entrant) => entrant.player?.id === player.id;

  /** @param {Entrant} entrant */
  function line(entrant) {
    const { rank, won, cards, rounds } = entrant;
    const open = () => showEntrant(entrant, snapshot);
    const name = entrant.player ? button("", open, "link") : el("span");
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
    pageButtons.some(Boolean) && actions(...pageButtons),
    note(
      `${contestWords.entrants(total)}. `,
      isClosed ? contestWords.replaysNow : contestWords.replaysLater,
    ),
  ];
}

/**
 * Names the winner once it is closed. In an open challenge, names the leader as soon as the player
 * and one other have finished, since a challenge stays open for a week.
 * @param {Contest} contest
 * @param {Standings} standings
 */
export function outcomeOf({ status, game }, { results, me }) {
  /** @param {Entrant | null} entrant */
  const hasFinished = (entrant) => entrant?.rounds.every((it) => it && it.status !== "active");
  const isDecided = game && hasFinished(me) && results.filter(hasFinished).length > 1;
  const leaders = results.filter(({ rank, cards }) => rank === 1 && cards > 0);
  if (!(status === "closed" || isDecided) || !leaders.length) return false;
  const texts = status === "closed" ? contestWords.winner : contestWords.leader;
  const names = leaders.flatMap((entrant) => [", ", entrantName(entrant)]).slice(1);
  const isOwn = leaders.length === 1 && me?.rank === 1;
  const text = isOwn ? [texts.you] : [leaders.length > 1 ? texts.tie : texts.other, ...names];
  return el("p", { class: "outcome" }, ...text);
}

/** For a round's win dialog: where the player stands now, or why the round does not count. */
export function ownStanding() {
  const contest = contestOnTable();
  if (!contest) return null;
  return load(el("div", { class: "own-standing" }), async () => {
    /** @type {Standings} */
    const standings = await call("GET", `contests/${contest.id}/standings/?limit=10`);
    const { me, total } = standings;
    const place = me?.rank && contestWords.yourPlace(number(me.rank), number(total));
    return [outcomeOf(contest, standings), me && entrantCaution(me), place ? note(place) : null];
  });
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

/**
 * @param {Contest} contest
 * @param {Round | null} round
 * @param {string} [title]
 */
export function replayButton(contest, round, title) {
  if (contest.status !== "closed" || !round?.moves) return false;
  const route = `contests/${contest.id}/games/${round.game}/replay/`;
  return button(words.replay, () => showReplay(route, contest, title));
}

/**
 * One entrant's dialog: their rounds and replays, and the organiser's Strike out.
 * @param {Entrant} entrant
 * @param {Snapshot} snapshot
 */
function showEntrant(entrant, { contest, player }) {
  const { struck } = entrant;
  const route = `contests/${contest.id}/struck/${entrant.player?.id}/`;
  const toggleStruck = () => runAndGoBack(() => call(struck ? "DELETE" : "PUT", route));
  const ruling = [
    actions(button(struck ? contestWords.restore : contestWords.strike, toggleStruck, "danger")),
    note(struck ? contestWords.aboutRestoring : contestWords.aboutStriking),
  ];
  const rounds = entrant.rounds.map((round, at) => {
    const title = `${entrant.player && playerTitle(entrant.player)} · ${contestWords.round(at + 1)}`;
    return roundItem(at, round, replayButton(contest, round, title));
  });
  const body = [
    el("p", { class: "name" }, entrantName(entrant)),
    entrantCaution(entrant),
    el("ul", { class: "games rounds" }, ...rounds),
    contest.status !== "closed" && note(contestWords.replaysLater),
    ...(contest.organiser?.id === player.id ? ruling : []),
  ];
  pushDialog({ title: contestWords.entrant, body, variant: "wide" });
}
