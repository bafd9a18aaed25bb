/** Describing a contest's name, rules and times, and a round's result. */

import { client, session } from "../api/client.js";
import { caution } from "../dialogs/dialog.js";
import { el } from "../page/dom.js";
import { day, dayAndTime, duration, number } from "../words/format.js";
import { language, words } from "../words/language.js";
import { playerName, rulesName } from "../words/names.js";
import { contestWords } from "./words.js";
/** @import { Contest, Entrant, Round } from "../api/types.js" */
/** @import { Child } from "../page/dom.js" */

export const DECK_SIZE = 52;
export const ASSISTS = /** @type {const} */ (["undo", "hints", "pause"]);
const SECONDS = { day: 86_400, hour: 3600, minute: 60, second: 1 };

/** The contest of the round on the table. The library's type names only some of its fields. */
export const contestOnTable = () => /** @type {Contest | null} */ (session.getState().contest);

/** @param {Contest} contest */
export function contestName({ name, game, starts_at }) {
  const byDay = game ? contestWords.challengeOf : contestWords.contestOf;
  return el("bdi", {}, name || byDay(day(starts_at)));
}

/** @param {Entrant} entrant */
export const entrantName = ({ player }) => (player ? playerName(player) : contestWords.deleted);

/** @param {number} ms Gives its two largest units, such as "6 days 23 hours". */
export function spelledDuration(ms) {
  let rest = Math.max(Math.floor(ms / 1000), 0);
  const parts = Object.entries(SECONDS).map(([unit, size]) => {
    const count = Math.floor(rest / size);
    rest -= count * size;
    return { unit, count };
  });
  const first = parts.findIndex(({ count, unit }) => count || unit === "second");
  return parts
    .slice(first, first + 2)
    .filter(({ count }, at) => count || !at)
    .map(({ unit, count }) =>
      count.toLocaleString(language, { style: "unit", unit, unitDisplay: "long" }),
    )
    .join(" ");
}

/** @param {Contest} contest */
export function msUntilStatusChange({ status, starts_at, ends_at }) {
  if (status === "closed") return Infinity;
  return Date.parse(status === "upcoming" ? starts_at : ends_at) - client.now();
}

/** @param {Contest} contest */
export function timeLeft(contest) {
  const { status, starts_at, ends_at } = contest;
  if (status === "closed") return contestWords.closedAt(dayAndTime(ends_at));
  const left = spelledDuration(msUntilStatusChange(contest));
  if (status === "upcoming") return contestWords.startsIn(left, dayAndTime(starts_at));
  return contestWords.closesIn(left, dayAndTime(ends_at));
}

/** @param {Contest} contest */
export function termsList(contest) {
  const { rounds, kind, difficulty, scoring, players, group } = contest;
  const terms = [
    contestWords.roundCount(rounds),
    rulesName(contest),
    difficulty ? words.difficulties[difficulty] : words.kinds[kind],
    scoring === "standard" && `${words.scoring}: ${words.scorings.standard}`,
    ...ASSISTS.map((assist) => contestWords[contest[assist] ? "allowed" : "forbidden"][assist]),
    (players || group) && contestWords.listedOnly,
  ];
  return el("ul", { class: "terms" }, ...terms.map((term) => term && el("li", {}, term)));
}

/**
 * A list item for one round.
 * @param {number} at From 0.
 * @param {Round | null} round
 * @param {Child[]} buttons
 */
export function roundItem(at, round, ...buttons) {
  const status = round ? contestWords.statuses[round.status] : contestWords.notPlayed;
  const figures = round && [
    round.status === "won"
      ? duration(round.elapsed_ms)
      : contestWords.cardsUp(round.cards, DECK_SIZE),
    words.moveCount(round.moves),
    round.score !== null && `${words.score}: ${number(round.score)}`,
    round.undos && contestWords.undos(round.undos),
    round.hints && contestWords.hints(round.hints),
  ];
  const name = el("b", { id: `round-${at}` }, contestWords.round(at + 1));
  return el(
    "li",
    {},
    el("p", {}, name, " ", el("span", { class: round?.status }, status)),
    el("div", { class: "actions", role: "group", "aria-labelledby": name.id }, ...buttons),
    figures && el("p", { class: "note" }, figures.filter(Boolean).join(" · ")),
  );
}

/** @param {Entrant} entrant Explains a missing rank, or a win that is not counted. */
export function entrantCaution({ rank, won, rounds, struck }) {
  const isTooFast = rounds.filter((round) => round?.status === "won").length > won;
  if (rank === null) return caution(struck ? contestWords.struckOut : contestWords.disqualified);
  return isTooFast && caution(words.unrankedBecause.too_fast);
}
