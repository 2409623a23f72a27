import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "results", "**/.venv"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
