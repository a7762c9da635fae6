import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import * as ios from "./eslint.ios.js";
import gloam from "./tools/eslint-rules.js";

// Markup is never built from text, so that a name always shows as typed.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  {
    files: ["**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    plugins: { gloam },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "gloam/no-any": "error",
      "gloam/no-import-cycle": "error",
      "prefer-const": "error",
      "no-restricted-globals": ["error", ...ios.globals],
      "no-restricted-properties": ["error", ...markup, ...ios.properties],
      "no-restricted-syntax": ["error", ...ios.syntax],
    },
  },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": ["error", ios.baseline],
      "no-restricted-syntax": ["error", ...ios.cssSyntax],
    },
  },
];
