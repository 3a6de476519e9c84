// Paths start at the top of the checkout.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["effects-cli/templates/vendor/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }], "no-var": "error" } },
  { languageOptions: { globals: globals.browser } },
  { files: ["effects-cli/templates/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["effects-cli/templates/form/*.js"], languageOptions: { globals: { effectsBooks: false, effectsForm: false } } },
  { files: ["xtask/browser/**"], languageOptions: { globals: globals.node } },
];
