/** The daily deal's button. */

import { byId } from "../page/dom.js";
import { onStart } from "../page/features.js";
import { report } from "../page/messages.js";

onStart(({ play, dealer }) => {
  const deal = () => dealer.deal({ kind: "daily", draw: play.game?.draw ?? 1 }).catch(report);
  byId("daily").addEventListener("click", deal);
});
