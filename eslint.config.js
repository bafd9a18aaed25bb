import js from "@eslint/js";
import globals from "globals";

const HTML_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];
const TOO_NEW = [
  { object: "AbortSignal", property: "timeout" },
  { object: "AbortSignal", property: "any" },
  { object: "Promise", property: "withResolvers" },
  ...["toSorted", "toReversed", "toSpliced", "groupBy"].map((property) => ({ property })),
];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...HTML_SINKS.map((property) => ({ property, message: "Text stays text: use el()." })),
        ...TOO_NEW.map((name) => ({ ...name, message: "The oldest supported browsers lack it." })),
      ],
    },
  },
];
