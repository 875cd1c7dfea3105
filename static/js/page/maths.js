// Typesets TeX. Exported pages carry this file as it is, so it imports nothing.

const longestFormula = 4000;

// A macro that repeats a long argument grows fast, so a formula may neither define one nor name KaTeX's inner ones.
// KaTeX's own \tag and \nonumber are built on \gdef, so it is the source that is checked.
const definesMacro = /^\\([egx]?def|(new|renew|provide)command|.*@.*)$/;

/**
 * Rewrites what LaTeX has and KaTeX lacks as its nearest match.
 * @param {string} source
 */
const forKaTeX = (source) => source
  .replace(/\\begin\{eqnarray\*?\}/g, '\\begin{darray}{rcl}')
  .replace(/\\end\{eqnarray\*?\}/g, '\\end{darray}')
  .replace(/\\(begin|end)\{multline\*?\}/g, '\\$1{gathered}')
  .replace(/\\(begin|end)\{displaymath\}|\\label\{[^{}]*\}/g, '');

/** @typedef {{attributes?: Record<string, string>, children?: Drawn[], toNode(): HTMLElement}} Drawn */

/**
 * KaTeX sizes arrows such as \vec's with a style attribute, which the page's policy forbids. This sets those aside.
 * @param {Drawn} node
 */
function setStylesAside({ attributes, children }) {
  if (attributes?.style) {
    attributes['data-style'] = attributes.style;
    delete attributes.style;
  }
  children?.forEach(setStylesAside);
}

/**
 * @param {string} source
 * @param {boolean} displayMode
 */
function draw(source, displayMode) {
  if (source.length > longestFormula) throw new Error(`A formula can be at most ${longestFormula} characters.`);
  const tex = forKaTeX(source);
  const refused = tex.match(/\\([a-zA-Z@]+|.)/g)?.find((command) => definesMacro.test(command));
  if (refused) throw new Error(`A formula cannot define macros, or use ${refused}.`);
  /** @type {Drawn} */
  const tree = /** @type {any} */ (katex).__renderToDomTree(tex, { displayMode, strict: false, maxSize: 20, maxExpand: 1000 });
  setStylesAside(tree);
  const drawn = tree.toNode();
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (drawn.querySelectorAll('[data-style]'))) {
    part.style.cssText = part.dataset.style ?? '';
  }
  drawn.classList.toggle('numbered', drawn.querySelector('.katex-tag') !== null);
  return drawn;
}

/** @param {Element} area */
export function typeset(area) {
  for (const formula of /** @type {NodeListOf<HTMLElement>} */ (area.querySelectorAll('[data-tex]:not([data-typeset])'))) {
    const source = formula.dataset.tex ?? '';
    formula.dataset.typeset = '';
    try {
      formula.replaceChildren(draw(source, formula.classList.contains('display')));
    } catch (error) {
      formula.textContent = source;
      formula.classList.add('tex-error');
      formula.title = error instanceof Error ? error.message : '';
    }
  }
}
