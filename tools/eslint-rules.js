/** The project's own ESLint rules. */

import { existsSync, readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";

const IMPORT = /^(?:import|export)\b[^;"]*"(\.[^"]+)";/gm;

/** The files that a file imports. One that is missing is left for the type checker to report. */
function importsOf(file) {
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  return [...text.matchAll(IMPORT)].map(([, path]) => resolve(dirname(file), path));
}

/** A chain of imports that leads from one file to another, if there is any. */
function chainOfImports(from, to, visited = new Set()) {
  if (from === to) return [to];
  if (visited.has(from)) return null;
  visited.add(from);
  for (const next of importsOf(from)) {
    const chain = chainOfImports(next, to, visited);
    if (chain) return [from, ...chain];
  }
  return null;
}

const noImportCycle = {
  create(context) {
    const folder = dirname(context.filename);
    function check(node) {
      const chain = node.source && chainOfImports(resolve(folder, node.source.value), context.filename);
      if (!chain) return;
      const names = chain.map((file) => relative(folder, file));
      context.report({ node, message: `This import makes a cycle: ${names.join(" → ")}.` });
    }
    return { ImportDeclaration: check, ExportNamedDeclaration: check, ExportAllDeclaration: check };
  },
};

/** The type checker passes any key of an `any`, however it is spelt. */
const noAny = {
  create: (context) => ({
    Program() {
      for (const { value, loc } of context.sourceCode.getAllComments()) {
        if (/@\w+ \{[^@]*?(\bany\b(?=\s*[,;)>\]}[|])|(?<=\{)[*?]\})|@ts-(ignore|nocheck)/.test(value))
          context.report({ loc, message: "Give the real type, or `unknown`." });
      }
    },
  }),
};

export default { rules: { "no-import-cycle": noImportCycle, "no-any": noAny } };
