/**
 * What Safari on iOS 16.0 lacks, from MDN's tables, in the forms that ESLint's rules take.
 * ESLint knows no types, so methods such as a Set's `union` are left to the `lib` in tsconfig.json.
 */

import { createRequire } from "node:module";

const tables = createRequire(import.meta.url)("@mdn/browser-compat-data");
const IOS = 16;
const message = `Safari on iOS ${IOS} lacks it.`;

/** Whether it works under its own name, with no prefix and no flag. */
function works(feature) {
  const versionOf = (text) => parseFloat(String(text).replace("≤", ""));
  return [feature.__compat?.support.safari_ios ?? []]
    .flat()
    .some(
      (support) =>
        versionOf(support.version_added) <= IOS &&
        !(
          versionOf(support.version_removed) <= IOS ||
          support.prefix ||
          support.alternative_name ||
          support.flags
        ),
    );
}

/** A table's features by name. Those with an underscore are mostly behaviours, which code cannot name. */
const named = (table) =>
  Object.entries(table)
    .map(([key, feature]) => [key.replace(/_static$/, ""), feature, key.endsWith("_static")])
    .filter(([name, feature]) => feature.__compat && !name.includes("_"));
const working = (table) => Object.keys(table).filter((name) => table[name].__compat && works(table[name]));
const lacking = (table) => named(table).filter(([, feature]) => !works(feature));

const { api, javascript } = tables;
const owners = [...named(api), ...named(javascript.builtins), ...named(javascript.builtins.Intl)];

export const globals = [api, api.Window, javascript.builtins]
  .flatMap(lacking)
  .map(([name]) => ({ name, message }));

/** Such as `Map.groupBy` and `navigator.wakeLock`. */
const ofKnownObjects = owners.flatMap(([owner, members]) => {
  const object = ["Document", "Navigator", "Window"].includes(owner) ? owner.toLowerCase() : owner;
  return lacking(members).map(([property]) => ({ object, property, message }));
});

/** Such as `showPopover`, which nothing has. A single word is too likely to be a name of the project's own. */
const anywhere = new Set(owners.flatMap(([, members]) => working(members)));
const ofAnyObject = owners
  .filter(([, members]) => works(members))
  .flatMap(([, members]) => lacking(members))
  .filter(([name, , isStatic]) => !isStatic && /^[a-z]+[A-Z]/.test(name) && !anywhere.has(name))
  .map(([name]) => name);

export const properties = [
  ...ofKnownObjects,
  ...[...new Set(ofAnyObject)].map((property) => ({ property, message })),
];

/** The parts of ES2022 that came with iOS 16.4. */
export const syntax = ["StaticBlock", String.raw`Literal[regex.pattern=/\(\?<[=!]/]`].map((selector) => ({
  selector,
  message,
}));

/** CSS that every browser had in 2022, and what else this Safari has or can do without. */
export const baseline = {
  available: 2022,
  allowSelectors: ["has"],
  allowProperties: [
    ...["accent-color", "outline", "overscroll-behavior"],
    ...["corner-shape", "scrollbar-color", "scrollbar-width"], // It ignores these, which only adorn.
    "user-select", // It needs -webkit-user-select beside it.
  ],
};

/** Such as `@media (width > 700px)`, which the baseline rule does not look at. */
export const cssSyntax = [{ selector: "FeatureRange", message }];
