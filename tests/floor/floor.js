// `node floor.js FILE...` prints what these JS and CSS files use that the oldest supported browsers lack, by MDN's data.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import * as acorn from "acorn";
import * as css from "css-tree";

const FLOOR = { safari: 16.4, safari_ios: 16.4, firefox: 128, chrome: 120 };
const SYNTAX = 2023; // the newest edition of the language that all of them parse
// Where these are missing, nothing is lost but a nicety.
const OPTIONAL = new Set(["cursor", "math-depth", "resize", "scrollbar-width"]);

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

function lacking(feature, prefix) {
  const has = (version) => (note) =>
    parseFloat(`${note.version_added}`.replace("≤", "")) <= version &&
    !(parseFloat(note.version_removed) <= version || note.flags || note.alternative_name) &&
    [undefined, prefix].includes(note.prefix);
  const support = feature?.__compat?.support;
  return Object.keys(support ? FLOOR : {}).filter((browser) => ![support[browser]].flat().some(has(FLOOR[browser])));
}

// With no types at hand, `x.name` is too new if that is so on every old enough interface that has such a member.
const INTERFACES = { ...mdn.api, ...mdn.javascript.builtins };
const MEMBERS = new Map();
for (const members of Object.values(INTERFACES).filter((each) => !lacking(each).length)) {
  for (const [name, feature] of Object.entries(members)) MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), feature]);
}

function* nodesOf(node) {
  if (typeof node?.type === "string") yield node;
  for (const child of Object.values(node)) if (child && typeof child === "object") yield* nodesOf(child);
}

function* scriptUses(source) {
  const nodes = [...nodesOf(acorn.parse(source, { ecmaVersion: SYNTAX, sourceType: "module", locations: true }))];
  const own = new Set(nodes.map(({ id, local, key }) => (id ?? local ?? key)?.name));
  for (const { type, object, property, callee, computed, loc } of nodes) {
    const global = (object ?? callee)?.name;
    if (global && !own.has(global)) yield [loc, global, lacking(INTERFACES[global] ?? mdn.api.Window[global])];
    if (type !== "MemberExpression" || computed) continue;
    const { name } = property;
    const holder =
      INTERFACES[global?.replace(/^(document|navigator|window)$/, (each) => each[0].toUpperCase() + each.slice(1))];
    const known = holder?.[`${name}_static`] ?? holder?.[name];
    if (known) yield [loc, `${global}.${name}`, lacking(known)];
    // One plain word is more often a field of ours, or of a frame.
    else if (
      MEMBERS.has(name) &&
      !own.has(name) &&
      (/[A-Z]/.test(name) || nodes.some((call) => call.callee?.property === property))
    ) {
      const each = MEMBERS.get(name).map((feature) => lacking(feature));
      if (each.every(({ length }) => length)) yield [loc, `.${name}`, each[0]];
    }
  }
}

function styleUses(source) {
  const uses = [];
  const { properties, selectors, types, "at-rules": atRules } = mdn.css;
  css.walk(css.parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    const { type, name, property, unit, loc } = node;
    const use = (what, feature, prefix) => uses.push([loc, what, lacking(feature, prefix)]);
    if (name === "supports" || OPTIONAL.has(property)) return css.walk.skip;
    if ((type === "Rule" && this.rule) || (type === "Raw" && node.value.includes("{")))
      use("nesting", selectors.nesting);
    if (type === "Atrule") use(`@${name}`, atRules[name]);
    if (type.startsWith("Pseudo")) use(`:${name}`, selectors[name]);
    if (type === "Dimension") use(unit, types.length[unit]);
    if (type === "Function") use(`${name}()`, types[name] ?? types.color[name] ?? types.gradient[name]);
    // An unknown family of fonts is passed over.
    if (type === "Identifier" && this.declaration && this.declaration.property !== "font-family")
      use(name, properties[this.declaration.property]?.[name]);
    if (type !== "Declaration" || !this.block) return;
    const hasTwin = this.block.children.some((other) => other.property === `-webkit-${property}`);
    use(property, properties[property], hasTwin ? "-webkit-" : undefined);
    // Safari reads only the line from this shorthand, and drops the whole of one that says more.
    if (property === "text-decoration" && node.value.children.size > 1) uses.push([loc, property, ["safari"]]);
  });
  return uses;
}

for (const file of process.argv.slice(2)) {
  const source = readFileSync(file, "utf8");
  try {
    for (const [{ start }, what, browsers] of file.endsWith(".css") ? styleUses(source) : scriptUses(source)) {
      const named = browsers.map((browser) => `${browser} ${FLOOR[browser]}`);
      if (named.length) console.log(`${file}:${start.line}: ${what} is not in ${named.join(", ")}`);
    }
  } catch (error) {
    console.log(`${file}: ${error.message}`);
  }
}
