/** All that the GM can have one creature do to another. */

import { attackForm, ATTACKS } from "../square-actions.js";
import { stateWord, terms, titleOf } from "../terms.js";
import { form } from "../ui/popups.js";

/** @type {State[]} */
const STATES = ["seen", "unseen", "hidden", "unnoticed"];
const COVERS = ["none", "partial", "superior", "total"];

/**
 * What one creature can do to another, and the GM's override for the pair.
 * @param {GmScreen} screen
 * @param {string} name
 * @param {string} target
 * @returns {MenuEntry[]}
 */
export function pairActions(screen, name, target) {
  const attack = screen.manner.attack;
  const [viewer, other] = [name, target].map(
    (each) => screen.creatures.find(({ record }) => record.name === each)?.record,
  );
  const ruled = screen.parts.overrides.find(
    (each) => each.viewer === viewer?.id && each.target === other?.id,
  );
  /** @type {Field<keyof Page.GuessCommand>[]} */
  const guessFields = [
    { name: "attack", label: "Attack", choices: ATTACKS, value: attack ?? "ranged" },
    { name: "burst", label: "Burst radius", type: "feet" },
    { name: "range", label: "Range", type: "feet" },
    { name: "roll", label: "Your own d100", type: "number", placeholder: "auto" },
  ];
  const covers = terms()?.covers ?? COVERS;
  /** @type {Field<keyof Page.OverrideCommand>[]} */
  const overrideFields = [
    {
      name: "detection",
      label: "State",
      value: ruled?.state ? stateWord(ruled.state) : "",
      choices: ["", ...STATES.map(stateWord)],
    },
    {
      name: "cover",
      label: "Cover",
      value: covers[COVERS.findIndex((each) => each === ruled?.cover)] ?? ruled?.cover ?? "",
      choices: ["", covers[0], ...(terms()?.other_covers ?? []), ...covers.slice(1)],
    },
    {
      name: "concealment",
      label: "Concealment",
      value: ruled?.concealment ?? "",
      hints: ["none", "partial", "total"],
      placeholder: "a word, or 0 to 100",
    },
    { name: "pin", label: "Keep it when they move", type: "checkbox", value: ruled?.pin },
  ];
  /** @type {Page.OverrideCommand} */
  const override = { action: "override", viewer: name, target };
  const title = `${name} guesses where ${target} is`;
  const guess = () => screen.commandForm(title, guessFields, "Guess", { action: "guess", name, target });
  const overrule = () =>
    form(`How ${name} sees ${target}`, overrideFields, "Overrule", (typed) => {
      const cover = typed.cover || undefined;
      return screen.attempt(
        /** @type {Page.Command} */ ({ ...override, ...typed, cover, clear: Boolean(ruled) }),
      );
    });
  return [
    { label: titleOf("attack", "Attack"), run: () => screen.act({ action: "attack", name, target, attack }) },
    { label: "Other attack…", run: () => other && attackForm(screen, name, other.at, { creature: target }) },
    { label: "Guess…", run: guess },
    { label: "Overrule…", run: overrule },
    ruled && { label: "End the override", run: () => screen.act({ ...override, clear: true }) },
    { label: titleOf("point", "Point out"), run: () => screen.act({ action: "point", name, target }) },
    { label: "Grab", run: () => screen.act({ action: "grab", name, target }) },
  ];
}
