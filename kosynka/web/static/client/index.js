/** The public interface of kosynka-client. index.d.ts describes it. */

export { Client } from "./client.js";
export { Problem } from "./http.js";
export { afterStep, PILES, pilesOf, placeCards } from "./rules.js";
export { GameSession } from "./session.js";
