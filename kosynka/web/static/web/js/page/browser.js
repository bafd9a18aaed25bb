/** What the page gets from the browser: its address, its storage, and the page that frames it. */

import { Store } from "../../../client/platform.js";

const { application, origins = "" } = document.documentElement.dataset;
const hostOrigins = origins.split(" ").filter(Boolean);

/** The application's id at `/embed/{application id}/`, and undefined at `/`. */
export const applicationId = application;
export const isEmbedded = application !== undefined;
/** An embedded game may also be a window's top page, as in a chat's WebView. */
export const hasHost = isEmbedded && parent !== window;

/** An embedded game shares no storage with `/`, or with another application's game. */
export const NAMESPACE = isEmbedded ? `kosynka:${applicationId}` : "kosynka";
const store = new Store(() => localStorage, NAMESPACE);
export const recall = store.get.bind(store);
export const remember = store.set.bind(store);
/** For this tab alone, across its reloads. */
export const tabStore = new Store(() => sessionStorage, NAMESPACE);

/** They are removed from the address, so that neither a reload nor Back applies them again. */
function takeParameters() {
  const query = new URLSearchParams(location.search);
  const fragment = new URLSearchParams(location.hash.slice(1));
  history.replaceState(history.state, "", location.pathname);
  return { query, fragment };
}

/** What the address held when the page was opened: a deal, a contest, or a token. */
export const arrival = takeParameters();

/** @type {((fragment: URLSearchParams) => void)[]} */
const fragmentListeners = [];

/** @param {typeof fragmentListeners[number]} listener For links opened in a loaded page. */
export const onFragment = (listener) => fragmentListeners.push(listener);

addEventListener("hashchange", () => {
  const { fragment } = takeParameters();
  fragmentListeners.forEach((listener) => listener(fragment));
});

/**
 * Post a message to the page that frames this one, if there is one.
 * @param {"ready" | "game_ended" | "contest_created" | "token_expired"} type
 * @param {object} [details]
 */
export function tellHost(type, details) {
  if (!hasHost) return;
  // Posting to a wrong origin logs an error, so only the parent's is used where the browser says.
  const known = hostOrigins.filter((origin) => origin === location.ancestorOrigins?.[0]);
  for (const origin of known.length ? known : hostOrigins) {
    parent.postMessage({ source: "kosynka", type, ...details }, origin);
  }
}

/** @param {(token: string) => void} listener */
export function onHostToken(listener) {
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || !hostOrigins.includes(origin)) return;
    if (data?.type === "token" && typeof data.token === "string") listener(data.token);
  });
}
