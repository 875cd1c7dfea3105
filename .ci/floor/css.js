// Finds CSS that a supported browser lacks. Stock rules go by Baseline years or by caniuse's much shorter list.
import { features, lacking, rule } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = features.css;

const functions = { ...types.image, ...types.gradient, ...types["basic-shape"], ...types["easing-function"], ...types.color, ...types };

function unit(name) {
  const viewport = { d: "dynamic", l: "large", s: "small" }[/^([dls])v/.exec(name)?.[1]];
  return types.length[viewport ? `viewport_percentage_units_${viewport}` : name];
}

export default rule((check, source) => {
  const around = (node, type) => source.getAncestors(node).findLast((ancestor) => ancestor.type === type);
  // A vendor's prefix is meant for one browser, and under @supports the others are provided for.
  const need = (node, name, feature) => {
    const guarded = source.getAncestors(node).some((ancestor) => ancestor.name === "supports");
    if (!guarded && !/^:?-/.test(name)) check(node, name, feature);
  };
  const pseudo = (node) => need(node, `:${node.name}`, selectors[node.name]);
  return {
    Declaration(node) {
      const prefixed = source.getParent(node).children?.some((other) => other.property === `-webkit-${node.property}`);
      if (!prefixed) need(node, node.property, properties[node.property]);
    },
    "Declaration > Value > Identifier"(node) {
      const { property } = around(node, "Declaration");
      if (property === "cursor" || lacking(properties[property]).length > 0) return; // a phone has no cursor
      need(node, `${property}: ${node.name}`, properties[property]?.[node.name]);
    },
    // A custom property's value is left unparsed.
    Raw(node) {
      for (const [, name] of node.value.matchAll(/([\w-]+)\(/g)) need(node, `${name}()`, functions[name]);
    },
    Function: (node) => need(node, `${node.name}()`, functions[node.name]),
    "Function > Identifier[name=from]": (node) => need(node, "a relative colour", types.color.rgb.relative_syntax),
    Dimension: (node) => need(node, node.unit, unit(node.unit)),
    PseudoClassSelector: pseudo,
    PseudoElementSelector: pseudo,
    "Nth[selector]": (node) => need(node, ":nth-child(of)", selectors["nth-child"].of_syntax),
    "Rule Rule, Rule Atrule, NestingSelector": (node) => need(node, "nesting", selectors.nesting),
    Atrule: (node) => need(node, `@${node.name}`, atRules[node.name]),
    "Feature[kind=media]": (node) => need(node, node.name, atRules.media[node.name]),
    "FeatureRange[kind=media]": (node) => need(node, "a media range", atRules.media.range_syntax),
  };
});
