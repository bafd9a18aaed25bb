/** Polling a contest and one page of its standings, and redrawing them as they change. */

import { ignoreFailure } from "../../../client/http.js";
import { call, Problem } from "../api/client.js";
import { msUntilStatusChange } from "./terms.js";
/** @import { Contest, Snapshot, Standings } from "../api/types.js" */

const POLL_MS = 3000;
const SLOW_POLL_MS = 15_000;
const MANY_GAMES = 300; // larger standings are expensive to compute, and have many readers

/**
 * Read at once, and then at intervals until `signal` aborts.
 * @param {string} id
 * @param {string} page The route of a page of the standings.
 * @param {AbortSignal} signal
 * @param {(snapshot: Snapshot) => void} onChange
 * @param {(problem: Problem | null) => void} onProblem Given null after each success.
 */
export async function pollContest(id, page, signal, onChange, onProblem) {
  const etag = { value: null };
  /** @type {Standings} */
  let standings;
  /** @type {Snapshot | undefined} */
  let known;

  async function readStandings() {
    standings = (await call("GET", page, { etag, signal })) ?? standings;
  }

  async function read() {
    const player = known?.player ?? (await call("GET", "me/", { signal }));
    await readStandings();
    // Before the start its terms can change, and so they are read every time.
    if (known?.standings === standings && known.contest.status !== "upcoming") {
      if (msUntilStatusChange(known.contest) > 0) return known.contest;
    }
    /** @type {Contest} */
    const contest = await call("GET", `contests/${id}/`, { signal });
    // It may have closed between the two answers, and only the last table is final.
    if (contest.status === "closed" && known?.contest.status !== "closed") await readStandings();
    onChange((known = { contest, standings, player }));
    return contest;
  }

  while (!signal.aborted) {
    let wait = POLL_MS;
    try {
      if (!document.hidden) wait = pollInterval(await read());
      onProblem(null);
    } catch (error) {
      if (!(error instanceof Problem)) return ignoreFailure(error);
      onProblem(error);
      if (!error.isTemporary) return;
      wait = Math.max(wait, error.retryAfter * 1000);
    }
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/** @param {Contest} contest */
function pollInterval(contest) {
  const isSmallAndOpen =
    contest.status === "open" && contest.entrants * contest.rounds <= MANY_GAMES;
  return Math.min(
    isSmallAndOpen ? POLL_MS : SLOW_POLL_MS,
    Math.max(msUntilStatusChange(contest), 1000),
  );
}

/** @param {Element} element Identifies a button across redraws. */
const keyOf = (element) =>
  element.getAttribute("data-key") ??
  `${element.parentElement?.getAttribute("aria-labelledby")} ${element.textContent}`;

/**
 * Wraps `draw` so that it keeps the keyboard's focus, and waits while a button is being pressed.
 * @param {HTMLElement} page
 * @param {(snapshot: Snapshot) => void} draw
 */
export function withoutLosingFocus(page, draw) {
  let isPressed = false;
  /** @type {Snapshot | null} */
  let pending = null;

  /** @param {Snapshot} snapshot */
  function redraw(snapshot) {
    pending = isPressed ? snapshot : null;
    if (isPressed) return;
    const focus = document.activeElement;
    const key = focus && page.contains(focus) ? keyOf(focus) : null;
    draw(snapshot);
    if (key === null) return;
    const same = [...page.querySelectorAll("button")].find((other) => keyOf(other) === key);
    (same ?? page.parentElement)?.focus({ preventScroll: true });
  }

  page.addEventListener("pointerdown", ({ target }) => {
    if (!(target instanceof Element && target.closest("button"))) return;
    isPressed = true;
    const press = new AbortController();
    const release = () => {
      press.abort();
      isPressed = false;
      setTimeout(() => pending && redraw(pending)); // after the click
    };
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, release, { signal: press.signal });
    }
  });
  return redraw;
}
