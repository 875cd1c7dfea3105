// Looks features up in MDN's compatibility data, for the browsers of .browserslistrc.
import { createRequire } from "node:module";
import browserslist from "browserslist";

export const features = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The oldest supported version of each browser, by MDN's name for it. */
const oldest = {};
for (const release of browserslist(undefined, { path: import.meta.dirname })) {
  const [name, version] = release.replace("ios_saf", "safari_ios").split(" ");
  oldest[name] = Math.min(oldest[name] ?? Infinity, parseFloat(version));
}

/** Names the browsers that lack a feature. One that the data does not know is lacked by none. */
export function lacking(feature) {
  const support = feature?.__compat?.support ?? {};
  const serves = (browser) => (entry) =>
    !entry.flags && !entry.prefix && !entry.alternative_name &&
    parseFloat(String(entry.version_added).replace("≤", "")) <= oldest[browser] &&
    !(parseFloat(entry.version_removed) <= oldest[browser]);
  return Object.keys(oldest)
    .filter((browser) => support[browser] && ![support[browser]].flat().some(serves(browser)))
    .map((browser) => `${browser} ${oldest[browser]}`);
}

/** Makes an ESLint rule from visitors that are given check(node, name, feature). Its option lists names to allow. */
export const rule = (visitors) => ({
  meta: { type: "problem", schema: [{ type: "array", items: { type: "string" } }] },
  create: (context) => visitors((node, name, feature) => {
    const browsers = lacking(feature);
    if (browsers.length === 0 || context.options[0]?.includes(name)) return;
    context.report({ loc: node.loc, message: `${name} is missing from ${browsers.join(", ")}.` });
  }, context.sourceCode),
});
