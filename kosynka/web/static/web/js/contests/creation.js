/** Making a contest, or a challenge from a game. */

import { serverNow } from "../api/http.js";
import { call } from "../api/session.js";
import { drawChoice, optionFields } from "../dialogs/deal-fields.js";
import { openDialog } from "../dialogs/dialog.js";
import { choice, field, form, valuesOf } from "../dialogs/fields.js";
import { randomUuid, usualOrder } from "../game/orders.js";
import { el } from "../page/dom.js";
import { tellHost } from "../page/embedding.js";
import { words } from "../words/language.js";
import { showContest, showInvitation } from "./contest.js";
import { ASSISTS } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Summary } from "../api/types.js" */
/** @import { Client } from "../page/features.js" */
/** @import { Contest } from "./types.js" */

const MAX_ROUNDS = 10;
const HOUR_MS = 3_600_000;

/**
 * @param {object} body
 * @param {Client} client
 * @param {() => void} back
 * @param {AbortSignal} closed The request goes on: the host must hear of what it makes.
 */
async function create(body, client, back, closed) {
  /** @type {Contest} */
  const contest = await call("POST", "contests/", { body });
  const onward = () => showContest(contest.id, client, back);
  // A game has one challenge, ever, and to one that has closed nobody can be invited.
  if (contest.status !== "closed") tellHost("contest_created", { contest });
  if (closed.aborted) return;
  if (contest.status === "closed") onward();
  else showInvitation(contest, back, onward);
}

/** @param {Summary} game */
export const mayChallenge = ({ status, started_at, unranked_reason, deal }) =>
  status !== "active" && started_at !== null && !unranked_reason && deal.kind !== "daily";

/** @type {(game: Summary, client: Client, back: () => void, closed: AbortSignal) => Promise<void>} */
export const challenge = ({ id, scoring }, client, back, closed) =>
  create({ game: id, rank_by: scoring === "none" ? "time" : "score" }, client, back, closed);

/**
 * @param {Client} client
 * @param {() => void} back
 */
export function showCreation(client, back) {
  const { winnable, random } = words.kinds;
  const { time, moves, score } = words.metrics;
  const counts = Array.from({ length: MAX_ROUNDS }, (_, at) => String(at + 1));
  const levels = { any: words.anyDifficulty, ...words.difficulties };
  const difficulty = choice("difficulty", words.difficulty, levels, "any");
  const metrics = choice("rank_by", contestWords.rankedBy, { time, moves, score }, "time");
  const [byTime, , byScore] = metrics.querySelectorAll("input");
  const [options, more] = [optionFields({}), moreFields()];
  const name = { required: false, maxlength: 80, dir: "auto", autocapitalize: "sentences" };
  const fields = [
    field("name", contestWords.name, name),
    choice("rounds", contestWords.rounds, Object.fromEntries(counts.map((n) => [n, n])), 1),
    drawChoice(usualOrder().draw),
    choice("kind", words.kind, { winnable, random }, "winnable"),
    difficulty,
    choice("hours", contestWords.length, contestWords.lengths, 168),
    metrics,
    options.element,
    more,
  ];
  let requestId = randomUuid(); // the same terms, sent again after a lost answer, make one contest
  const choices = form(fields, contestWords.make, (_, closed) =>
    create({ ...readTerms(), request_id: requestId }, client, back, closed),
  );

  /** It also hides the choices that do not apply. */
  function readTerms() {
    const values = valuesOf(choices);
    const rules = options.read(values);
    difficulty.hidden =
      values.kind !== "winnable" || Boolean(rules.passes) || rules.scoring === "vegas";
    if (byScore.disabled !== !rules.scoring) {
      byScore.disabled = !rules.scoring;
      if (rules.scoring) byScore.checked = true;
      else if (byScore.checked) byTime.checked = true;
    }
    const start = Date.parse(values.starts_at);
    const isLater = start > serverNow();
    const end = (isLater ? start : serverNow()) + Number(values.hours) * HOUR_MS;
    return {
      ...rules,
      ...Object.fromEntries(ASSISTS.map((assist) => [assist, assist in values])),
      name: values.name,
      rounds: Number(values.rounds),
      draw: Number(values.draw),
      kind: values.kind,
      difficulty: difficulty.hidden || values.difficulty === "any" ? null : values.difficulty,
      rank_by: values.rank_by,
      starts_at: isLater ? new Date(start) : null,
      ends_at: new Date(end),
    };
  }

  choices.addEventListener("input", () => {
    requestId = randomUuid();
    readTerms();
  });
  choices.querySelector("[data-autofocus]")?.removeAttribute("data-autofocus");
  readTerms();
  openDialog({ title: contestWords.newContest, body: [choices], back });
}

function moreFields() {
  const assists = ASSISTS.map((name) => {
    const box = el("input", { type: "checkbox", name, checked: name === "undo" });
    return el("label", { class: "checkbox" }, box, contestWords.allow[name]);
  });
  const moment = { type: "datetime-local", required: false };
  const start = field("starts_at", contestWords.startsAt, moment, contestWords.aboutStart);
  const summary = el("summary", {}, contestWords.moreTerms);
  return el("details", {}, summary, el("fieldset", {}, ...assists, start));
}
