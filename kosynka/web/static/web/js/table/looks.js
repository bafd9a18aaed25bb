/** The player's display settings. They are kept on the device, and CSS reads them from <html>. */

import { arrival, isEmbedded, recall, remember } from "../page/browser.js";

/** The values of each setting, with the default first. */
export const LOOKS = {
  theme: ["system", "light", "dark"],
  suits: ["two", "four"],
  ranks: ["normal", "large"],
  hand: ["right", "left"],
  clock: ["shown", "hidden"],
};
/** @typedef {keyof typeof LOOKS} Look */

const NAMES = /** @type {Look[]} */ (Object.keys(LOOKS));
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {Look} name The player's choice, or else the embedding page's, or else the default. */
export function look(name) {
  const stored = [recall(`look.${name}`), recall(`host-look.${name}`)];
  return stored.find((value) => LOOKS[name].includes(value ?? "")) ?? LOOKS[name][0];
}

/** @param {Record<string, string>} values Those left out go back to their defaults. */
export function setLooks(values) {
  for (const name of NAMES) {
    const value = values[name] ?? LOOKS[name][0];
    // A setting that the player has never touched goes on following the embedding page.
    if (value !== look(name)) remember(`look.${name}`, value);
  }
  applyLooks();
}

function applyLooks() {
  const { dataset } = document.documentElement;
  for (const name of NAMES) dataset[name] = look(name);
  if (dataset.theme === "system") dataset.theme = systemIsDark.matches ? "dark" : "light";
}

// The fragment is gone after a reload, so the embedding page's defaults are stored too.
if (isEmbedded && String(arrival.fragment)) {
  for (const name of NAMES) remember(`host-look.${name}`, arrival.fragment.get(name));
}
systemIsDark.addEventListener("change", applyLooks);
applyLooks();
