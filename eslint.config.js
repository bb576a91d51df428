import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["web/assets/{client,codemirror,preact}.js", "clients/web/dist/", "examples/web-game/rulesd-client/"] },
  js.configs.recommended,
  {
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["web/**", "examples/web-game/**", "clients/web/src/internal/page/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["clients/web/**"],
    languageOptions: { globals: globals["shared-node-browser"] },
  },
  { files: ["clients/web/build.js", "clients/web/build/**", "clients/transcripts/**", "scripts/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["**/test/**", "**/testdata/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  // The manual's examples, which declare and use its variables, are filled in only when it runs.
  { files: ["clients/web/test/guide.js"], rules: { "no-undef": "off", "no-unused-vars": "off", "prefer-const": "off" } },
];
