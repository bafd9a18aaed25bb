/** The Daily button, and the calendar: a month of results, the streak, and past days' deals. */

import { call, session } from "../api/client.js";
import { dealAgain, dealGame, resumeGame } from "../game/dealer.js";
import { gamesInPlay, isOrdinary, usualDeal } from "../game/deals.js";
import { el, setAttributes } from "../page/dom.js";
import { report, say } from "../page/messages.js";
import { calendarDate, number } from "../words/format.js";
import { translated, words } from "../words/language.js";
import { drawChoice } from "./deal-fields.js";
import { actions, button, iconButton, load, note, pushDialog, runAndClose } from "./dialog.js";
import { liveForm } from "./fields.js";
import { figure, grid } from "./lists.js";
/** @import { Daily } from "../api/types.js" */

/**
 * Dates are strings such as 2026-12-24, and months such as 2026-12, so they compare as text.
 * @typedef {"won" | "won_later" | "unfinished"} DayStatus
 * @typedef {{days: {date: string, status: DayStatus}[], streak: number, best_streak: number}} Month
 */

const PAST_DAYS = 366;
const DAY_MS = 86_400_000;

const calendarWords = translated(
  {
    title: "Daily deals",
    previous: "Previous month",
    next: "Next month",
    statuses: { won: "won on the day", won_later: "won later", unfinished: "unfinished" },
    today: "today",
    about:
      "Choose a day to play its deal. Only a win on the day itself is ranked, and keeps your streak going.",
  },
  {
    title: "Раздачи дня",
    previous: "Предыдущий месяц",
    next: "Следующий месяц",
    statuses: { won: "собрана в свой день", won_later: "собрана позже", unfinished: "не собрана" },
    today: "сегодня",
    about:
      "Выберите день, чтобы сыграть его раздачу. В рейтинг и в серию идёт только победа в тот же день.",
  },
);

/** @type {(date: string, days: number) => string} */
const addDays = (date, days) =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

/** @param {string} date */
const monthOf = (date) => date.slice(0, 7);

/** @param {string} month Gives whole weeks from Monday, with the neighbouring months' days too. */
function weeksOf(month) {
  const first = `${month}-01`;
  const monday = addDays(first, -((new Date(first).getUTCDay() + 6) % 7));
  const weeks = Array.from({ length: 6 }, (_, week) =>
    Array.from({ length: 7 }, (__, weekday) => addDays(monday, 7 * week + weekday)),
  );
  return weeks.filter(([start]) => monthOf(start) <= month);
}

let isOpening = false;

export async function openDaily() {
  if (isOpening) return;
  isOpening = true;
  await dealTodayOrShowCalendar().catch(report);
  isOpening = false;
}

async function dealTodayOrShowCalendar() {
  const previous = session.game;
  if (previous?.deal.date) return showCalendar(previous.draw);
  const { draw } = usualDeal();
  /** @type {Daily} */
  const { game } = await call("GET", `daily/?draw=${draw}`);
  // A second try would be unranked, so it is not dealt unasked.
  if (game?.started_at && game.status !== "active") return showCalendar(draw);
  const roundRunsOn = session.getState().contest?.pause === false;
  if (!(await dealGame({ kind: "daily", draw }))) return;
  if (previous?.status !== "active" || !previous.started_at) return;
  if (isOrdinary(previous)) say(words.otherGameWaits);
  else if (roundRunsOn) say(words.roundRunsOn);
}

/** @param {number} draw */
export function showCalendar(draw) {
  const page = el("div", { class: "listing calendar" });
  let shownMonth = session.game?.deal.date?.slice(0, 7);

  /** @returns {Promise<string>} By the server, since each world has its own time zone. */
  const readToday = async () => (await call("GET", `daily/?draw=${draw}`)).date;

  /** @param {string} date */
  const playDay = (date) =>
    runAndClose(async (signal) => {
      // Midnight may have passed since the month was drawn.
      const [games, todayNow] = await Promise.all([gamesInPlay(signal), readToday()]);
      const inPlay = games.find((game) => game.deal.date === date && game.draw === draw);
      if (inPlay) await resumeGame(inPlay.id, signal);
      else if (date === todayNow) await dealGame({ kind: "daily", draw }, { signal });
      else await dealGame({ kind: "daily", draw, date }, { signal });
    });

  /** @param {string} [month] */
  function show(month = shownMonth) {
    // The button that was pressed is about to be replaced, and the keyboard must not lose its place.
    const focused = page.contains(document.activeElement) && document.activeElement?.ariaLabel;
    load(page, async () => {
      const today = await readToday();
      shownMonth = month ??= monthOf(today);
      const results = await call("GET", `me/daily/?draw=${draw}&month=${month}`);
      const header = monthHeader(month, today, show);
      const refocus = [...header.querySelectorAll("button")].find((it) => it.ariaLabel === focused);
      setTimeout(() => refocus?.focus());
      return [streaks(results), header, monthGrid(month, today, results, playDay)];
    });
  }

  const draws = liveForm("filters", [drawChoice(draw)], (values) => {
    draw = Number(values.draw);
    show();
  });
  const legend = Object.entries(calendarWords.statuses).map(([status, text]) =>
    el("li", { "data-status": status }, text),
  );
  const leave = () => runAndClose((signal) => dealAgain({ signal }));
  const body = [
    draws,
    page,
    el("ul", { class: "calendar-legend" }, ...legend),
    note(calendarWords.about),
    session.game && !isOrdinary(session.game) && actions(button(words.leaveRound, leave)),
  ];
  show();
  pushDialog({ title: calendarWords.title, body });
}

/** @param {Month} results */
function streaks({ streak, best_streak }) {
  const current = figure(words.dayStreak, number(streak));
  return el("dl", { class: "result" }, current, figure(words.bestStreak, number(best_streak)));
}

/**
 * @param {string} month
 * @param {string} today
 * @param {(month: string) => void} show
 */
function monthHeader(month, today, show) {
  const first = `${month}-01`;
  const previous = iconButton("back", calendarWords.previous, () =>
    show(monthOf(addDays(first, -1))),
  );
  const next = iconButton("forward", calendarWords.next, () => show(monthOf(addDays(first, 31))));
  previous.disabled = month <= monthOf(addDays(today, -PAST_DAYS));
  next.disabled = month >= monthOf(today);
  const name = `${calendarDate(first, { month: "long" })} ${month.slice(0, 4)}`;
  return el("div", { class: "month" }, previous, el("h3", {}, name), next);
}

/**
 * @param {string} month
 * @param {string} today
 * @param {Month} results
 * @param {(date: string) => void} playDay
 */
function monthGrid(month, today, { days }, playDay) {
  /** @param {string} date */
  function cell(date) {
    if (monthOf(date) !== month) return el("td");
    const status = days.find((day) => day.date === date)?.status;
    const facts = [date === today && calendarWords.today, status && calendarWords.statuses[status]];
    const day = button(String(Number(date.slice(8))), () => playDay(date));
    setAttributes(day, {
      "data-status": status,
      "aria-current": date === today && "date",
      "aria-label": [calendarDate(date), ...facts].filter(Boolean).join(", "),
      disabled: date > today || date < addDays(today, -PAST_DAYS),
    });
    return el("td", {}, day);
  }
  const weeks = weeksOf(month);
  const weekdays = weeks[0].map((date) => calendarDate(date, { weekday: "short" }));
  const rows = weeks.map((week) => el("tr", {}, ...week.map(cell)));
  return grid(weekdays, el("tbody", {}, ...rows), "days");
}
