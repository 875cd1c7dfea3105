// Gives KaTeX a notebook's macros, and bounds the work that a formula can ask for.
// KaTeX counts expansions but not their size, and a macro that repeats its argument grows without end.

const longestFormula = 4000;
/** How many tokens a formula may expand to for each of its characters, and how many more a cell's formulas share. */
const [tokensPerCharacter, spareTokens] = [12, 20_000];

/**
 * The parts of KaTeX that are used here. Its lists of tokens run backwards.
 * @typedef {{text: string}} Token
 * @typedef {{tokens: Token[], numArgs: number}} Expansion
 * @typedef {Record<string, string | Expansion | ((expander: any) => string | Expansion)>} Macros
 * @typedef {{attributes?: Record<string, string>, children?: Drawn[], toNode(): HTMLElement}} Drawn
 */

/** @param {any} expander */
function optionalArgument(expander) {
  expander.consumeSpaces();
  return expander.future().text === '[' ? expander.popToken() && expander.consumeArg([']']).tokens : undefined;
}

/**
 * KaTeX's own \newcommand refuses names such as \R, which it has and LaTeX lacks, and takes no default argument.
 * @param {any} expander
 */
function newCommand(expander) {
  if (expander.future().text === '*') expander.popToken();
  const [name] = expander.consumeArg().tokens;
  const [count, usual] = [optionalArgument(expander), optionalArgument(expander)];
  const macro = { tokens: expander.consumeArg().tokens, numArgs: Number(count?.[0]?.text ?? 0) };
  expander.macros.set(name?.text, !usual ? macro : (/** @type {any} */ later) => {
    later.pushTokens([{ text: '}' }, ...(optionalArgument(later) ?? usual), { text: '{' }]);
    return macro;
  });
  return '';
}

/** @type {Macros} What every notebook begins with. */
export const firstMacros = {
  '\\newcommand': newCommand,
  '\\renewcommand': newCommand,
  '\\DeclareMathOperator': '\\@ifstar\\declare@limits\\declare@plain',
  '\\declare@limits': '\\def#1{\\operatorname*{#2}}',
  '\\declare@plain': '\\def#1{\\operatorname{#2}}',
  '\\ensuremath': '#1',
};

/** KaTeX keeps a formula's own tag, numbering and colour as macros. */
const isScratch = (/** @type {string} */ name) => /^\\(df@tag|@eqnsw|current@color)$/.test(name);

/**
 * Rewrites what LaTeX has and KaTeX lacks as its nearest match.
 * @param {string} source
 */
const forKaTeX = (source) => source
  .replace(/\\begin\{eqnarray\*?\}/g, '\\begin{darray}{rcl}')
  .replace(/\\end\{eqnarray\*?\}/g, '\\end{darray}')
  .replace(/\\(begin|end)\{multline\*?\}/g, '\\$1{gathered}')
  .replace(/\\(begin|end)\{displaymath\}|\\label\{[^{}]*\}/g, '');

/** The tokens that the formula in hand may still expand to. */
let allowance = 0;

/**
 * A \verb is one token, however long.
 * @param {Token[]} tokens
 */
function spend(tokens = []) {
  for (const { text } of tokens) allowance -= 1 + (text.length >> 4);
  if (allowance < 0) throw new Error('This formula\'s macros expand to too much.');
}

/** Has KaTeX pay for each macro's body, and for each copy of an argument, before it makes them. */
function installBounds(/** @type {any} */ library) {
  /** @type {any} */
  let parser;
  const handler = (/** @type {any} */ context) => ({ type: 'internal', mode: (parser = context.parser).mode });
  library.__defineFunction({ type: 'internal', names: ['\\the@parser'], numArgs: 0, handler });
  library.__parse('\\the@parser');
  /** @type {(object: object, name: string, check: (result: any, ...given: any[]) => void) => void} */
  const after = (object, name, check) => {
    const methods = Object.getPrototypeOf(object);
    const method = methods[name];
    methods[name] = function (/** @type {unknown[]} */ ...given) {
      const result = method.apply(this, given);
      check(result, ...given);
      return result;
    };
  };
  /** @type {Token[]} The body of the macro whose arguments are read next. */
  let body = [];
  after(parser.gullet, '_getExpansion', (expansion) => spend(body = expansion?.tokens ?? []));
  after(parser.gullet, 'consumeArgs', (given) => {
    body.forEach(({ text }, i) => text === '#' && spend(given[Number(body[i - 1]?.text) - 1]));
    body = [];
  });
  after(parser, 'parseArguments', ({ args }, name) => {
    const tooWide = /^\\begin\{align(ed)?at/.test(name) && args[0].body.length > 2;
    if (tooWide) throw new Error('An alignment can have at most 99 pairs of columns.');
  });
}

/** @type {(asked: {command: string, class?: string}) => boolean} A formula may add only a live number's class. */
const trust = (asked) => asked.command === '\\htmlClass' && /^live-\d+$/.test(asked.class ?? '');

let bounded = false;

/** Returns what the formulas of one cell share. */
export const newBudget = () => ({ spare: spareTokens });

/**
 * Returns a formula's tree, and the macros that hold after it: the same object, unless it defined some.
 * @param {string} source
 * @param {{displayMode: boolean, macros: Macros, budget: {spare: number}}} setting
 * @returns {{tree: Drawn, macros: Macros}}
 */
export function layOut(source, { displayMode, macros: before, budget }) {
  if (source.length > longestFormula) throw new Error(`A formula can be at most ${longestFormula} characters.`);
  if (!bounded) installBounds(katex);
  bounded = true;
  allowance = tokensPerCharacter * source.length + budget.spare;
  const macros = { ...before };
  const options = { displayMode, macros, trust, globalGroup: true, strict: false, maxSize: 20, maxExpand: 1000 };
  try {
    const tree = /** @type {any} */ (katex).__renderToDomTree(forKaTeX(source), options);
    const lasting = Object.entries(macros).filter(([name]) => !isScratch(name));
    const defines = lasting.some(([name, macro]) => macro !== before[name]);
    return { tree, macros: defines ? Object.fromEntries(lasting) : before };
  } finally {
    budget.spare = Math.min(budget.spare, Math.max(allowance, 0));
  }
}
