// Typesets TeX. Exported pages carry this file as it is, so it imports nothing.

const longestFormula = 4000;

/** @param {Element} area */
export function typeset(area) {
  for (const formula of /** @type {NodeListOf<HTMLElement>} */ (area.querySelectorAll('[data-tex]:not([data-typeset])'))) {
    const source = formula.dataset.tex ?? '';
    formula.dataset.typeset = '';
    try {
      if (source.length > longestFormula) throw new Error(`A formula can be at most ${longestFormula} characters.`);
      // A macro that repeats a long argument grows fast, so defining one is refused and expansion is bounded.
      const macros = Object.fromEntries(['def', 'edef', 'gdef', 'xdef', 'newcommand', 'renewcommand', 'providecommand'].map((name) => [`\\${name}`, '\\nomacros']));
      katex.render(source, formula, { displayMode: formula.classList.contains('display'), strict: false, maxSize: 20, maxExpand: 1000, macros });
    } catch (error) {
      formula.textContent = source;
      formula.classList.add('tex-error');
      formula.title = error instanceof Error ? error.message : '';
    }
  }
}
