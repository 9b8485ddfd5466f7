// Patterns count from the project's root, where make runs ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, sourceType: "module" },
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  { files: ["src/web/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
  // Playwright runs some of these files' functions in the browser.
  { files: ["tests/system/web/page/*.mjs", "tests/system/web/support/browser.mjs"], languageOptions: { globals: globals.browser } },
];
