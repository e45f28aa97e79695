import { readFileSync } from "node:fs";
import css from "@eslint/css";
import js from "@eslint/js";
import esx from "eslint-plugin-es-x";
import globals from "globals";
import apis from "./scripts/eslint/apis.js";
import cssFeatures from "./scripts/eslint/css.js";

const asMarkup = "Users' text must stay text: build elements with dom.js.";
const floors = JSON.parse(readFileSync(new URL("scripts/eslint/floors.json", import.meta.url), "utf8"));
const plugins = { css, browsers: { rules: { apis, css: cssFeatures } }, "es-x": esx };
// The hall's own objects have these, as newer browsers' do.
const ownNames = ["reason", "serial", "when"];

/** @param {string} ending */
const inTheRoom = (ending) => ({ files: floors.roomFiles.map((files) => [files, `**/*.${ending}`]) });

export default [
  { ignores: [".venv/", "dist/"] },
  { plugins },
  {
    files: ["**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        { selector: "AssignmentExpression[left.property.name=/^(inn|out)erHTML$/]", message: asMarkup },
        { selector: "CallExpression[callee.property.name='insertAdjacentHTML']", message: asMarkup },
      ],
    },
  },

  {
    files: ["static/**/*.js"],
    languageOptions: { ecmaVersion: 2023 },
    rules: { "browsers/apis": ["error", { floor: floors.staff, ownNames }] },
  },
  { files: ["static/**/*.css"], language: "css/css", rules: { "browsers/css": ["error", { floor: floors.staff }] } },

  {
    ...inTheRoom("js"),
    // Both browsers have all of ES2020 but the last two here, and of later syntax only 1_000.
    languageOptions: { ecmaVersion: 2021 },
    rules: {
      "browsers/apis": ["error", { floor: floors.room, ownNames }],
      "es-x/no-logical-assignment-operators": "error",
      "es-x/no-export-ns-from": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
    },
  },
  { ...inTheRoom("css"), rules: { "browsers/css": ["error", { floor: floors.room }] } },
  {
    files: ["static/hall/old-browsers/too-old.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script", globals: { Promise: "readonly" } },
    rules: { "no-var": "off", "browsers/apis": "off" },
  },
];
