import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import floorCSS from "./floor/css.js";
import floorJS from "./floor/js.js";

const floor = { rules: { css: floorCSS, js: floorJS } };

// What a device lacks because it has no use for it: these never fire there, or are never reached.
const harmlessScript = [
  "fullscreenElement", "fullscreenchange", "exitFullscreen", "wheel", "beforeunload",
  "touchstart", "touchmove", "touchend", "touchcancel", "contextmenu",
];
// The page is whole without these.
const harmlessStyle = [
  "field-sizing", "resize", "accent-color", "text-wrap", "scrollbar-width", "@page", "break-after: avoid",
];

export default [
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "module", globals: { ...globals["shared-node-browser"], katex: "readonly" } },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  // The core has no DOM, and so runs under Node.
  { files: ["**/*.js"], ignores: ["static/js/core/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["static/js/**/*.js"],
    ignores: ["static/js/page/request.js", "static/js/published/**"],
    rules: { "no-restricted-globals": ["error", "fetch", "EventSource", "XMLHttpRequest", "WebSocket"] },
  },
  // Tests and benchmarks run these in the page.
  { files: ["server/**/*.js"], languageOptions: { sourceType: "script" } },
  // Browsers far below the floor must be able to read the script that tells them so.
  { files: ["static/js/early.js"], languageOptions: { sourceType: "script", ecmaVersion: 2015 } },
  {
    files: ["static/js/**/*.js"],
    ignores: ["**/*.test.js"],
    plugins: { floor },
    rules: { "floor/js": ["error", harmlessScript] },
  },
  {
    files: ["static/css/**/*.css"],
    language: "css/css",
    plugins: { css, floor },
    rules: { "floor/css": ["error", harmlessStyle] },
  },
];
