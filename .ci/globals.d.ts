// KaTeX is loaded by a script tag, so the modules see it as a global.
declare const katex: typeof import("katex").default;
