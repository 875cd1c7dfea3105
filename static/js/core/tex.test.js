import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { firstMacros, layOut, newBudget } from './tex.js';

globalThis.katex = createRequire(import.meta.url)('../../third_party/katex/katex.min.js');

const { raw } = String;

/** Draws formulas in turn as one cell, and returns the markup of the last. */
function drawn(...sources) {
  let [macros, tree] = [firstMacros];
  const budget = newBudget();
  for (const source of sources) ({ macros, tree } = layOut(source, { displayMode: true, macros, budget }));
  return tree.toMarkup().replace(/<annotation.*<\/annotation>/s, '');
}

test('a macro draws what it stands for', () => {
  for (const [definition, use, meaning] of [
    [raw`\newcommand{\R}{\mathcal{R}}`, raw`\R^2`, raw`\mathcal{R}^2`],
    [raw`\newcommand*\norm[1]{\|#1\|}`, raw`\norm{w_1}`, raw`\|w_1\|`],
    [raw`\newcommand{\p}[2][n]{#2^{#1}}`, raw`\p{x} + \p[k+1]y`, raw`x^{n} + y^{k+1}`],
    [raw`\renewcommand{\vec}[1]{\ensuremath{\mathbf{#1}}}`, raw`\vec w`, raw`\mathbf{w}`],
    [raw`\providecommand{\alpha}{a}\def\d#1#2{\frac{#1}{#2}}`, raw`\d\alpha b`, raw`\frac{\alpha}{b}`],
    [raw`\DeclareMathOperator*{\amin}{arg\,min}`, raw`\amin_w f`, raw`\operatorname*{arg\,min}_w f`],
    [raw`\DeclareMathOperator{\sign}{sign}`, raw`\sign_1 f`, raw`\operatorname{sign}_1 f`],
  ]) {
    assert.equal(drawn(definition, use), drawn(meaning));
  }
});

test('a tag, a colour or a row\'s number defines nothing', () => {
  for (const source of [raw`a \tag{1}`, raw`\color{red} a`, raw`\begin{align}a\nonumber\end{align}`, raw`\Set{a|b}`]) {
    assert.equal(layOut(source, { displayMode: true, macros: firstMacros, budget: newBudget() }).macros, firstMacros);
  }
});

test('whatever would swell is refused', () => {
  const nested = (opening, depth) => `${opening.repeat(depth)}xx${'}'.repeat(depth)}`;
  for (const sources of [
    [raw`\def\a{\a}\a`],
    [raw`\def\a#1{\a{#1#1}}\a x`],
    [raw`\verb\x\\def\a#1{${'#1'.repeat(1900)}}`, nested(raw`\a{`, 4)],
    [raw`\newcommand{\a}[1][${'x'.repeat(1900)}]{${'#1'.repeat(900)}}\a`],
    [raw`\def\a{${'x'.repeat(3000)}}`, raw`\a`.repeat(900)],
    [raw`\def\a{\verb|${'x'.repeat(3000)}|}`, raw`\a`.repeat(900)],
    [raw`\def\a{xx}`, ...Array(40).fill(raw`\edef\a{\a\a}`)],
    [raw`\def\a{${'x'.repeat(3000)}}`, ...Array(20).fill(raw`\a`)],
    [raw`\def\n{999999999}\begin{alignedat}\n a\end{alignedat}`],
  ]) {
    assert.throws(() => drawn(...sources), /expan|at most 99/, sources[0].slice(0, 40));
  }
});

test('a cell that has used up what it shares still draws ordinary formulas', () => {
  const setting = { displayMode: true, macros: firstMacros, budget: { spare: 0 } };
  const source = raw`\min_w \tfrac12\|w\|^2 + C\sum_i \xi_i \quad \text{where } i = 1, \ldots, n`;
  assert.match(layOut(source, setting).tree.toMarkup(), /where/);
});
