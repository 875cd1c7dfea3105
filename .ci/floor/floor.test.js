// The project's own ESLint configuration must refuse what the oldest browsers lack, and nothing that they have.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { ESLint } from "eslint";

const eslint = new ESLint({ cwd: path.join(import.meta.dirname, "../.."), overrideConfigFile: ".ci/eslint.config.js" });

const samples = {
  "static/css/sample.css": {
    refused: [
      "a { color: light-dark(#000, #fff) }", ":root { --ink: light-dark(#000, #fff) }",
      "a { color: color-mix(in srgb, red, blue) }", "a { color: rgb(from red r g b) }",
      "a:has(b) { top: 0 }", "a:not(:has(b)) { top: 0 }", "a:popover-open { top: 0 }", "a:nth-child(2 of b) { top: 0 }",
      "a { & b { top: 0 } }", "a { .b { top: 0 } }", "a { @media print { top: 0 } }",
      "@media (width < 44rem) { a { top: 0 } }", "@media screen and (20rem <= width) { a { top: 0 } }",
      "@starting-style { a { top: 0 } }", "a { height: 2lh }", "a { grid-template-rows: subgrid }",
      "a { user-select: none }", "a { anchor-name: --a }",
    ],
    accepted: [
      "@media (max-width: 44rem) { a:is(.b, :focus-visible) { inset: 0; height: min(1rem, 100dvh) } }",
      "@container (width < 20rem) { a { top: 0 } }", "a { -webkit-user-select: none; user-select: none }",
      "@supports selector(:has(b)) { a:has(b) { top: 0 } }",
    ],
  },
  "static/js/sample.js": {
    refused: [
      "a.checkVisibility()", "a?.checkVisibility()", "a.showPopover()", "a.popover = 'auto'", "a.ariaBusy = 'true'",
      "a.role = 'status'", "Object.assign(a, { ariaPressed: 'true' })", "const { ariaLabel } = a",
      "a.contentEditable = 'plaintext-only'", "a.querySelector('b:has(c)')", "matchMedia(`(width < ${a}px)`)",
      "Object.groupBy(a, b)", "Promise.withResolvers()", "AbortSignal.any([])", "URL.canParse(a)", "a.union(b)",
      "new CompressionStream('gzip')", "requestIdleCallback(a)", "a.requestFullscreen()", "/(?<=a)b/", "/a/v",
      "class A { static {} }", "a.addEventListener('scrollend', b)",
    ],
    accepted: [
      "a.toSpliced(0, 1).findLast(b).at(-1)", "structuredClone(a)", "a.requestFullscreen?.()", "a.role === 'edge'",
      "a.setAttribute('aria-busy', 'true')", "a.showModal()",
    ],
  },
};

for (const [filePath, { refused, accepted }] of Object.entries(samples)) {
  for (const code of [...refused, ...accepted]) {
    test(code, async () => {
      const [{ messages }] = await eslint.lintText(code, { filePath });
      assert.deepEqual(messages.filter((message) => message.fatal), []);
      assert.equal(messages.some((message) => message.ruleId?.startsWith("floor/")), refused.includes(code));
    });
  }
}
