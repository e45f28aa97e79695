import js from "@eslint/js";
import globals from "globals";

const asMarkup = "Users' text must stay text: build elements with dom.js.";

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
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
];
