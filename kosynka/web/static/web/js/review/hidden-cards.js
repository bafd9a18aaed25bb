/** A button that shows the columns' face-down cards, in any of a review's replays. */

import { button } from "../dialogs/dialog.js";
import { COLUMNS } from "../../../client/rules.js";
import { el, fill, setAttributes, sprite } from "../page/dom.js";
import { dealOut } from "./solution.js";
import { reviewWords } from "./words.js";
/** @import { ReplayView } from "../dialogs/replay.js" */
/** @import { Piles } from "../api/types.js" */

export class HiddenCardsToggle {
  #isOn = false;
  #columns;

  /** @param {string} deck */
  constructor(deck) {
    this.#columns = dealOut(deck).columns;
  }

  /** @param {ReplayView} view */
  addTo(view) {
    const label = reviewWords.hiddenCards;
    const toggle = button(label, () => {
      this.#isOn = !this.#isOn;
      view.seek(view.shown);
    });
    setAttributes(toggle, { class: "peek", title: label, "aria-label": label });
    view.controls.append(fill(toggle, sprite("icon-eye"), el("span", {}, label)));
    view.transformPiles = (piles) => (this.#isOn ? this.#faceUp(piles) : piles);
    view.on("shown", () => {
      setAttributes(toggle, { "aria-pressed": String(this.#isOn) });
      for (const [pile, cards] of Object.entries(view.piles)) {
        for (const { element, card, index } of view.table.viewsOf(pile)) {
          element.classList.toggle("peeked", card !== cards[index]);
        }
      }
    });
  }

  /** @param {Piles} piles Face-down cards never move, so the deal tells what they are. */
  #faceUp(piles) {
    const columns = COLUMNS.map((pile) => [
      pile,
      piles[pile].map((card, at) => card ?? this.#columns[pile][at]),
    ]);
    return { ...piles, ...Object.fromEntries(columns) };
  }
}
