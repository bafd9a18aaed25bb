/** The page that frames this one, when it is served at `/embed/{application id}/`. */

const { application, origins = "" } = document.documentElement.dataset;
const hosts = origins.split(" ").filter(Boolean);

/** The application's id; undefined at `/`. */
export const applicationId = application;
export const isEmbedded = application !== undefined;
/** Embedded, it may still be a window's top page, as in a chat's own browser. */
export const hasHost = isEmbedded && parent !== window;

/**
 * Does nothing at `/`.
 * @param {"ready" | "game_ended" | "contest_created" | "token_expired"} type
 * @param {object} [details]
 */
export function tellHost(type, details) {
  if (!hasHost) return;
  // Where the browser names the parent, the other origins are spared a complaint in the console.
  const known = hosts.filter((origin) => origin === location.ancestorOrigins?.[0]);
  for (const origin of known.length ? known : hosts) {
    parent.postMessage({ source: "kosynka", type, ...details }, origin);
  }
}

/** @param {(token: string) => void} listener */
export function onHostToken(listener) {
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || !hosts.includes(origin)) return;
    if (data?.type === "token" && typeof data.token === "string") listener(data.token);
  });
}
