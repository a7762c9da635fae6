/** All that the GM can have one creature do to another. */

import { attackForm, ATTACKS } from "../square-actions.js";
import { form } from "../ui/popups.js";

/** @import {GmScreen} from "./screen.js" */

/**
 * What one creature can do to another, and the GM's override for the pair.
 * @param {GmScreen} screen
 * @param {string} name
 * @param {string} target
 * @returns {Action[]}
 */
export function pairActions(screen, name, target) {
  const attack = screen.manner.attack || undefined;
  const plain = (/** @type {string} */ action, /** @type {string} */ label, more = {}) => ({
    label,
    run: () => screen.act({ action, name, target, ...more }),
  });
  /** @type {Field[]} */
  const guessFields = [
    { name: "attack", label: "Attack", choices: ATTACKS, value: attack ?? "ranged" },
    { name: "burst", label: "Burst", type: "number" },
    { name: "range", label: "Range", type: "number" },
    { name: "roll", label: "Your own d100", type: "number", placeholder: "auto" },
  ];
  /** @type {Field[]} */
  const overrideFields = [
    { name: "state", label: "State", choices: ["", "seen", "unseen", "hidden", "unnoticed"] },
    { name: "cover", label: "Cover", choices: ["", "none", "partial", "superior", "total"] },
    {
      name: "concealment",
      label: "Concealment",
      hints: ["none", "partial", "total"],
      placeholder: "a word, or 0 to 100",
    },
    { name: "pin", label: "Keep it when they move", type: "checkbox" },
  ];
  const records = [name, target].map(
    (each) => screen.creatures.find(({ record }) => record.name === each)?.record,
  );
  const ids = records.map((record) => record?.id);
  const isOverridden = screen.parts.overrides.some((/** @type {XY} */ pair) => String(pair) === String(ids));
  const override = { action: "override", viewer: name, target };
  return [
    plain("attack", "Attack", { attack }),
    { label: "Other attack…", run: () => attackForm(screen, name, records[1]?.at, target) },
    {
      label: "Guess…",
      run: () =>
        form(`${name} guesses where ${target} is`, guessFields, "Guess", (values) =>
          screen.attempt({ action: "guess", name, target, ...values }),
        ),
    },
    {
      label: "Overrule…",
      run: () =>
        form(`How ${name} sees ${target}`, overrideFields, "Overrule", (values) =>
          screen.attempt({ ...override, ...values }),
        ),
    },
    ...(isOverridden
      ? [{ label: "End the override", run: () => screen.act({ ...override, clear: true }) }]
      : []),
    plain("point", "Point out"),
    plain("grab", "Grab"),
  ];
}
