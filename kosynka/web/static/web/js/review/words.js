/** What players read in a review. */

import { translated } from "../words/language.js";
import { en } from "./en.js";
import { ru } from "./ru.js";

export const reviewWords = translated(en, ru);
