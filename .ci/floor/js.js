// Finds JavaScript that a supported browser lacks. Stock rules miss members of instances, such as element.ariaBusy.
import { features, lacking, rule } from "./support.js";

const { api, css, html, javascript } = features;
const globals = { ...api, ...api.Window, ...javascript.builtins };

/** What the page's objects are. Types are not known here, so a member counts as missing if all that have it lack it. */
const everyday = /^(Node|Element|Document|Window|Navigator|Range|Selection|Blob|File|Request|Response|Headers|URL|URLSearchParams|AbortSignal|ReadableStream|FontFaceSet|Clipboard|(Mouse|Pointer|Keyboard|Input|Touch|Wheel)?Event|(HTML|SVG)\w*Element|Array|String|Set|Map|WeakMap|Promise|Iterator|RegExp|ArrayBuffer|Uint8Array)$/;

const members = new Map();
for (const [owner, feature] of Object.entries(globals).filter(([name]) => everyday.test(name))) {
  for (const [name, member] of Object.entries(feature)) {
    // A plain word, such as "focus" or "role", is as likely to be a field of our own.
    const distinctive = /[A-Z]/.test(name) || /^(Array|Set)$/.test(owner) || name === "popover";
    const known = members.get(name);
    if (lacking(member).length === 0 || (distinctive && !known)) members.set(name, member);
  }
}

const events = Object.assign({}, api.Window, api.Document, api.HTMLElement, api.Element);

/** Features that are asked for in a string or a regular expression. */
const inStrings = [
  [/:has\(/, ":has()", css.selectors.has],
  [/:popover-open|^popover(target)?$/, "popover", html.global_attributes.popover],
  [/plaintext-only/, "plaintext-only", html.global_attributes.contenteditable["plaintext-only"]],
  [/\((width|height) *[<>]/, "a media range", css["at-rules"].media.range_syntax],
  [/light-dark\(/, "light-dark()", css.types.color["light-dark"]],
  [/color-mix\(/, "color-mix()", css.types.color["color-mix"]],
  [/\(\?<[=!]/, "lookbehind", javascript.regular_expressions.lookbehind_assertion],
];

export default rule((check, source) => {
  const text = (node, value) => inStrings.forEach(([pattern, name, feature]) => pattern.test(value) && check(node, name, feature));
  const key = (node) => check(node, node.key.name, members.get(node.key.name));
  return {
    "Program:exit"() {
      const scope = source.scopeManager.globalScope;
      for (const { identifier } of [...scope.through, ...scope.variables.flatMap((variable) => variable.references)]) {
        if (identifier.parent.operator !== "typeof") check(identifier, identifier.name, globals[identifier.name]);
      }
    },
    "MemberExpression[computed=false]"(node) {
      const [owner, { name }] = [node.object.name, node.property];
      if (node.parent.optional && !node.parent.arguments?.includes(node)) return; // a.b?.() is written for the browser that lacks b
      const holder = globals[{ navigator: "Navigator", document: "Document", window: "Window" }[owner] ?? (/^[A-Z]/.test(owner) && owner)];
      const assignsRole = name === "role" && node.parent.left === node && node.parent.type === "AssignmentExpression";
      check(node, name, holder?.[`${name}_static`] ?? holder?.[name] ?? (assignsRole ? api.Element.role : members.get(name)));
    },
    "ObjectPattern > Property[computed=false]": key,
    "CallExpression[callee.property.name=assign] > ObjectExpression > Property[computed=false]": key,
    "CallExpression:matches([callee.name=addEventListener], [callee.property.name=addEventListener]) > Literal:first-child":
      (node) => check(node, node.value, events[`${node.value}_event`]),
    Literal: (node) => text(node, String(node.value)),
    TemplateElement: (node) => text(node, node.value.raw),
    "Literal[regex.flags=/v/]": (node) => check(node, "the v flag", javascript.builtins.RegExp.unicodeSets),
    StaticBlock: (node) => check(node, "a static block", javascript.classes.static.initialization_blocks),
    ImportAttribute: (node) => check(node, "an import attribute", javascript.statements.import.import_attributes),
  };
});
