import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "prefer-const": ["error", { destructuring: "all" }] } },
  {
    // The library runs in Node too, so it may use only what both have.
    files: ["treegen/export/page/**"],
    languageOptions: { globals: globals["shared-node-browser"] },
  },
  {
    files: ["treegen/export/page/{state/*,ui/*,views/*,app.js,main.js,game/data.js}"],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["**/service-worker.js"],
    languageOptions: {
      globals: { ...globals.serviceworker, VERSION: "readonly", FILES: "readonly" },
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
