/** Formatting of times, dates and numbers. */

import { language } from "./language.js";

export const NO_VALUE = "—";

/** Prefer the browser's regional locale, such as en-GB, which decides between 12 and 24 hours. */
const locale = () => navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;

/** @param {number | null} ms */
export function duration(ms) {
  if (ms === null) return NO_VALUE;
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  /** @param {number} part */
  const padded = (part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/**
 * @param {number | null | undefined} value
 * @param {Intl.NumberFormatOptions} [options]
 */
export function number(value, options = { maximumFractionDigits: 0 }) {
  return value?.toLocaleString(language, options).replace("-", "−") ?? NO_VALUE;
}

/** @param {number | null | undefined} share From 0 to 1. */
export const percent = (share) => number(share, { style: "percent" });

/**
 * @param {string} date A calendar date such as 2026-12-24, which belongs to no time zone.
 * @param {Intl.DateTimeFormatOptions} [options]
 */
export function calendarDate(date, options = { day: "numeric", month: "long" }) {
  return new Date(date).toLocaleDateString(locale(), { ...options, timeZone: "UTC" });
}

/** @param {string} moment */
export function dateAndTime(moment) {
  return new Date(moment).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string} moment */
export function day(moment) {
  return new Date(moment).toLocaleDateString(locale(), { day: "numeric", month: "long" });
}

/** @param {string | number} moment In the player's own time zone. */
export function dayAndTime(moment) {
  const style = /** @type {const} */ ({
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
  });
  return new Date(moment).toLocaleString(locale(), style);
}

/** @param {number} ms Gives, for example, "in 5 seconds". */
export function fromNow(ms) {
  const format = new Intl.RelativeTimeFormat(language);
  if (ms < 100_000) return format.format(Math.ceil(ms / 1000), "second");
  return format.format(Math.ceil(ms / 60_000), "minute");
}
