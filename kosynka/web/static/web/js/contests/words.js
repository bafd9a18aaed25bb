/** What players read about contests. */

import { translated } from "../words/language.js";
import { en } from "./en.js";
import { ru } from "./ru.js";

export const contestWords = translated(en, ru);
