// KaTeX is loaded by a script tag, so the modules see it as a global.
declare const katex: typeof import("katex").default;

/** What answers a published page in place of a server. */
interface Engine {
  readonly started: boolean;
  fetch(address: URL, options?: RequestInit): Promise<Response>;
}
declare var marginaliaEngine: Engine | undefined;
