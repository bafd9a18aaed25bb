/** Making a contest or a challenge, inviting to it, and changing, closing or cancelling it. */

import { call, client, Problem, randomUuid } from "../api/client.js";
import { tellHost } from "../api/embedded.js";
import { requireName } from "../dialogs/account.js";
import {
  difficultyChoice,
  drawChoice,
  hasDifficulty,
  optionFields,
} from "../dialogs/deal-fields.js";
import {
  actions,
  button,
  confirmAction,
  goBack,
  note,
  pushDialog,
  runAndGoBack,
  runTask,
} from "../dialogs/dialog.js";
import { checkbox, choice, field, folded, form, valuesOf } from "../dialogs/fields.js";
import { copyable } from "../dialogs/share.js";
import { usualDeal } from "../game/deals.js";
import { hasHost } from "../page/browser.js";
import { el } from "../page/dom.js";
import { say } from "../page/messages.js";
import { words } from "../words/language.js";
import { showContest } from "./contest.js";
import { ASSISTS, contestName, termsList, timeLeft } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { GameSummary } from "../../../client/index.js" */
/** @import { Contest } from "../api/types.js" */

const MAX_ROUNDS = 10;
const MINUTE_MS = 60_000;
const HOUR_MS = 3_600_000;

/**
 * @param {object} body
 * @param {AbortSignal} closed It does not abort the request: the host must be told of the contest.
 */
async function create(body, closed) {
  /** @type {Contest} */
  const contest = await call("POST", "contests/", { body });
  // A game has only one challenge, so this may be an old one that has closed.
  if (contest.status !== "closed") tellHost("contest_created", { contest });
  if (closed.aborted) return;
  if (contest.status === "closed") showContest(contest.id);
  else showInvitation(contest, { isNew: true });
}

/** @param {GameSummary} game */
export function challengeButton({ id, status, started_at, unranked_reason, deal, scoring }) {
  if (status === "active" || !started_at || unranked_reason || deal.kind === "daily") return false;
  const body = { game: id, rank_by: scoring === "none" ? "time" : "score" };
  return button(contestWords.challengeFriend, () =>
    runTask((closed) => requireName(closed, (signal) => create(body, signal))),
  );
}

/** @param {Contest} contest */
export function showInvitation(contest, { isNew = false } = {}) {
  const { id, url, game } = contest;
  // Behind a proxy, the page knows its own address better than the server does.
  const link = `${location.origin}/#contest=${id}`;
  const { elements, copy } = url
    ? copyable(link, contestWords.link)
    : copyable(id, contestWords.code);
  const body = [
    el("p", { class: "name" }, contestName(contest)),
    el("p", { class: "time-left" }, timeLeft(contest)),
    termsList(contest),
    game && isNew && note(contestWords.aboutChallenge),
    hasHost && isNew && el("p", {}, contestWords.hostTold),
    note(url ? contestWords.aboutLink : contestWords.aboutCode),
    ...elements,
    isNew && actions(button(contestWords.toContest, () => showContest(id))),
  ];
  pushDialog({ title: contestWords.invitation, body, isStep: true });
  if (url) copy();
}

/** @param {string} [value] */
function nameField(value) {
  const attributes = { required: false, maxlength: 80, dir: "auto", autocapitalize: "sentences" };
  return field("name", contestWords.name, { ...attributes, value });
}

/** @param {Partial<Contest>} allowed */
const assistFields = (allowed) =>
  ASSISTS.map((name) => checkbox(name, contestWords.allow[name], allowed[name] ?? false));

/** @param {Record<string, string>} values */
const readAssists = (values) => Object.fromEntries(ASSISTS.map((name) => [name, name in values]));

/** @param {string} moment Gives the value of a `datetime-local` field. */
function localTime(moment) {
  const date = new Date(moment);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);
}

/** @param {string} typed The API would open the contest at once, which a typing slip must not do. */
function readStart(typed) {
  const start = new Date(typed);
  // The field has no seconds, so the present minute counts as now.
  if (start.getTime() + MINUTE_MS > client.now()) return start;
  throw new Problem(400, { errors: { starts_at: [contestWords.startIsPast] } });
}

export function showCreation() {
  const { winnable, random } = words.kinds;
  const { time, moves, score } = words.metrics;
  const counts = Array.from({ length: MAX_ROUNDS }, (_, at) => String(at + 1));
  const difficulty = difficultyChoice("any");
  const metrics = choice("rank_by", contestWords.rankedBy, { time, moves, score }, "time");
  const [byTime, , byScore] = metrics.querySelectorAll("input");
  const options = optionFields({});
  const moment = { type: "datetime-local", required: false };
  const start = field("starts_at", contestWords.startsAt, moment, contestWords.aboutStart);
  const fields = [
    nameField(),
    choice("rounds", contestWords.rounds, Object.fromEntries(counts.map((n) => [n, n])), 1),
    drawChoice(usualDeal().draw),
    choice("kind", words.kind, { winnable, random }, "winnable"),
    difficulty,
    choice("hours", contestWords.length, contestWords.lengths, 168),
    metrics,
    options.element,
    folded(contestWords.moreTerms, false, ...assistFields({ undo: true }), start),
  ];
  let requestId = randomUuid(); // so that sending the same terms again makes no second contest
  const choices = form(fields, contestWords.make, submit, { autofocus: false });

  /** @type {(values: Record<string, string>, closed: AbortSignal) => Promise<void>} */
  function submit(values, closed) {
    const startsAt = values.starts_at ? readStart(values.starts_at) : null;
    const body = {
      ...options.read(values),
      ...readAssists(values),
      name: values.name,
      rounds: Number(values.rounds),
      draw: Number(values.draw),
      kind: values.kind,
      difficulty: difficulty.hidden || values.difficulty === "any" ? null : values.difficulty,
      rank_by: values.rank_by,
      starts_at: startsAt,
      ends_at: new Date((startsAt?.getTime() ?? client.now()) + Number(values.hours) * HOUR_MS),
      request_id: requestId,
    };
    return create(body, closed);
  }

  /** Hide or disable the choices that do not apply. */
  function adjust() {
    const values = valuesOf(choices);
    const rules = options.read(values);
    difficulty.hidden = !hasDifficulty(values.kind, rules);
    if (byScore.disabled === !rules.scoring) return;
    byScore.disabled = !rules.scoring;
    if (rules.scoring) byScore.checked = true;
    else if (byScore.checked) byTime.checked = true;
  }

  choices.addEventListener("input", () => {
    requestId = randomUuid();
    adjust();
  });
  adjust();
  pushDialog({ title: contestWords.newContest, body: [choices], isStep: true });
}

/** @param {Contest} contest It can be cancelled until someone enters, and then only closed. */
export function organiserButtons(contest) {
  const route = `contests/${contest.id}/`;
  const close = () => runAndGoBack(() => call("POST", `${route}close/`));
  /** @param {AbortSignal} closed */
  async function cancel(closed) {
    await call("DELETE", route).catch((error) => {
      // A 404 means that an earlier attempt has worked, and its answer was lost.
      if (!(error instanceof Problem && error.status === 404)) throw error;
    });
    say(contestWords.cancelled);
    if (!closed.aborted) goBack(2); // past the contest's own dialog
  }
  const [label, warning, act] = contest.entrants
    ? [contestWords.close, contestWords.aboutClosing, close]
    : [contestWords.cancel, contestWords.aboutCancelling, () => runTask(cancel)];
  return [
    button(contestWords.edit, () => showEditing(contest)),
    button(label, () => confirmAction(label, warning, act), "danger"),
  ];
}

/** @param {Contest} contest Its name can change until the close, and the rest until the start. */
function showEditing(contest) {
  const isUpcoming = contest.status === "upcoming";
  /** @type {(name: "starts_at" | "ends_at", label: string) => HTMLElement} */
  const timeField = (name, label) =>
    field(name, label, { type: "datetime-local", value: localTime(contest[name]) });
  const terms = [
    timeField("starts_at", contestWords.startsAt),
    timeField("ends_at", contestWords.endsAt),
    ...assistFields(contest),
  ];
  const fields = [
    nameField(contest.name),
    ...(isUpcoming ? terms : [note(contestWords.termsFixed)]),
  ];
  const editor = form(fields, contestWords.save, save, { autofocus: false });
  const before = valuesOf(editor);

  /** @type {(values: Record<string, string>, closed: AbortSignal) => Promise<void>} */
  async function save(values, closed) {
    // Only what has changed is sent, so that a new name is still accepted once it has started.
    /** @param {string} name */
    const isChanged = (name) => values[name] !== before[name];
    const assists = Object.entries(readAssists(values)).filter(([name]) => isChanged(name));
    const body = {
      ...Object.fromEntries(assists),
      name: isChanged("name") ? values.name : undefined,
      starts_at: isChanged("starts_at") ? readStart(values.starts_at) : undefined,
      ends_at: isChanged("ends_at") ? new Date(values.ends_at) : undefined,
    };
    await call("PATCH", `contests/${contest.id}/`, { body });
    if (!closed.aborted) goBack();
  }

  pushDialog({ title: contestWords.edit, body: [editor] });
}
