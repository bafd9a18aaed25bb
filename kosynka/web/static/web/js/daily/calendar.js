/** The calendar of daily deals: a month of results, the streak, and a way to play any past day. */

import { call } from "../api/client.js";
import { drawChoice } from "../dialogs/deal-fields.js";
import {
  actions,
  button,
  iconButton,
  load,
  note,
  openDialog,
  taskRunner,
} from "../dialogs/dialog.js";
import { liveForm } from "../dialogs/fields.js";
import { figure, grid } from "../dialogs/lists.js";
import { gamesInPlay, isOrdinary } from "../game/deals.js";
import { el, setAttributes } from "../page/dom.js";
import { calendarDate, number } from "../words/format.js";
import { translated, words } from "../words/language.js";
/** @import { Daily } from "../api/types.js" */
/** @import { App } from "../page/features.js" */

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

/**
 * @param {number} draw
 * @param {App} app
 * @param {() => void} [back]
 */
export function showCalendar(draw, { session, dealer }, back) {
  const { errorLine, runAndClose } = taskRunner();
  const page = el("div", { class: "listing calendar" });
  /** @type {string | undefined} By the server, since each world has its own time zone. */
  let today;
  let shownMonth = session.game?.deal.date?.slice(0, 7);

  /** @param {string} date */
  const playDay = (date) =>
    runAndClose(async (signal) => {
      const games = await gamesInPlay(signal);
      const inPlay = games.find((game) => game.deal.date === date && game.draw === draw);
      if (inPlay) await dealer.resume(inPlay, signal);
      else if (date === today) await dealer.deal({ kind: "daily", draw }, { signal });
      else await dealer.deal({ kind: "daily", draw, date }, { signal });
    });

  /** @param {string} [month] */
  function show(month = shownMonth) {
    // The button that was pressed is about to be replaced, and the keyboard must not lose its place.
    const focused = page.contains(document.activeElement) && document.activeElement?.ariaLabel;
    load(page, async () => {
      today ??= /** @type {Daily} */ (await call("GET", `daily/?draw=${draw}`)).date;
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
  const leave = () => runAndClose((signal) => dealer.dealAgain({ signal }));
  const body = [
    draws,
    page,
    errorLine,
    el("ul", { class: "calendar-legend" }, ...legend),
    note(calendarWords.about),
    !back && session.game && !isOrdinary(session.game) && actions(button(words.leaveRound, leave)),
  ];
  show();
  openDialog({ title: calendarWords.title, body, back });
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
