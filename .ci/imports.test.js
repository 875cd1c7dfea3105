// The scripts' folders import one way, and no module imports itself, however indirectly.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

/** A folder may import those before it. */
const layers = ["core", "page", "figure", "cell", "keeping", "notebook", "classroom", "app", "published", "."];

const scripts = path.join(import.meta.dirname, "../static/js");

/** Comments that import types do not count, and nor do libraries. */
function importsOf(name) {
  const code = fs.readFileSync(path.join(scripts, name), "utf8").replace(/\/\*\*.*?\*\//gs, "");
  return [...code.matchAll(/\b(?:from|import)[ (]'(\.[^']+)'/g)]
    .map(([, target]) => path.join(path.dirname(name), target)).filter((target) => !target.startsWith(".."));
}

const modules = fs.readdirSync(scripts, { recursive: true }).filter((name) => name.endsWith(".js"));
const graph = new Map(modules.map((name) => [name, importsOf(name)]));

test("folders import only those below them", () => {
  const layerOf = (name) => layers.indexOf(path.dirname(name));
  assert.ok(graph.get("main.js").includes("core/document.js"));
  for (const [name, targets] of graph) {
    assert.ok(layerOf(name) >= 0, `${name} is in no known folder`);
    for (const target of targets) assert.ok(layerOf(target) <= layerOf(name), `${name} imports ${target}`);
  }
});

test("no modules import each other in a circle", () => {
  const cleared = new Set();
  const visit = (name, trail) => {
    assert.ok(!trail.includes(name), [...trail, name].join(" → "));
    if (!cleared.has(name)) for (const target of graph.get(name)) visit(target, [...trail, name]);
    cleared.add(name);
  };
  for (const name of modules) visit(name, []);
});
