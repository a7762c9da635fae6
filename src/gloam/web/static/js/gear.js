/** What can be done with gear, on the GM's screen and on a phone. Each deed names its very item, by its `ref`. */

import { aimed } from "./deeds.js";
import { button, el } from "./ui/dom.js";
import { icon } from "./ui/icons.js";
import { menuButton } from "./ui/popups.js";
import { capital, duration } from "./ui/words.js";

/** @import {TableScreen} from "./screen.js" */

/** Such as "torch", or "torch #2" where there are several. @param {Gear} gear */
export const gearName = ({ name, number }) => (number ? `${name} #${number}` : name);

/**
 * @param {TableScreen} screen
 * @param {string} name Its bearer's.
 * @param {Gear} gear
 * @returns {(action: string, label?: string, more?: Json) => Deed}
 */
export const gearDeed =
  (screen, name, gear) =>
  (action, label = capital(action), more = {}) => ({
    label,
    run: () => screen.act({ action, name, item: gear.ref, ...more }),
  });

/** The deeds that only some lights allow. @param {ReturnType<typeof gearDeed>} deed @param {Gear} gear */
const lampDeeds = (deed, gear) => [
  gear.hooded === false && deed("hood", "Lower the hood"),
  gear.hooded === true && deed("unhood", "Raise the hood"),
  gear.refills && deed("refill"),
];

/**
 * The first is the one that has a button of its own.
 * @param {TableScreen} screen
 * @param {string} name
 * @param {Gear} gear
 * @param {boolean} held
 * @returns {Deed[]}
 */
function carriedDeeds(screen, name, gear, held) {
  if (gear.grip) return [{ label: "Let go", run: () => screen.act({ action: "release", name }) }];
  const [deed, what] = [gearDeed(screen, name, gear), `the ${gear.name}`];
  /** @type {(action: string, label: string, prompt: string) => Deed} */
  const sent = (action, label, prompt) =>
    aimed(screen, label, prompt, (to) => ({ action, name, item: gear.ref, to }));
  const mayGlow = screen.isGm && held && gear.lit && !gear.flame;
  return [
    gear.light && deed(gear.lit ? "douse" : "light"),
    deed(held ? "stow" : "hold"),
    !gear.light && !held && deed("wield"),
    mayGlow && deed("stow", "Stow, still glowing", { glow: true }),
    ...lampDeeds(deed, gear),
    gear.cone && sent("aim", "Aim…", `Aim ${what} at which square?`),
    deed("drop"),
    sent("put", "Set down…", `Set ${what} down where?`),
    sent("throw", "Throw…", `Throw ${what} where?`),
    sent("give", "Give…", `Give ${what} to whom?`),
    gear.lit && gear.flame && sent("touch", "Set fire to…", `Put ${what} to which square?`),
  ].filter(Boolean);
}

/** @param {TableScreen} screen @param {string} name @param {Gear} gear @returns {Deed[]} */
function lyingDeeds(screen, name, gear) {
  const deed = gearDeed(screen, name, gear);
  return [
    gear.portable !== false && deed("take", "Pick up"),
    gear.light && deed(gear.lit ? "douse" : "light"),
    ...lampDeeds(deed, gear),
  ].filter(Boolean);
}

/** A light's time left, as words and as a bar. @param {Gear} gear */
export function fuel(gear) {
  if (gear.left_s === null || gear.left_s === undefined) return gear.spent && ", spent";
  const meter = el("meter", {
    max: gear.burn_s,
    low: gear.burn_s / 10,
    value: gear.left_s,
    "aria-hidden": "true",
  });
  return el("span", { class: "fuel" }, meter, gear.left_s ? duration(gear.left_s) : "spent");
}

/** @param {Gear} gear @param {string} where @param {Deed[]} deeds */
function gearRow(gear, where, [first, ...rest]) {
  const name = gearName(gear);
  return el(
    "li",
    { class: gear.lit ? "lit" : "" },
    icon(gear.light ? "flame" : where === "stowed" ? "bag" : "hand"),
    el("span", { class: "grow" }, capital(name), el("small", {}, where, gear.lit && ", lit", fuel(gear))),
    first && button(first, { "aria-label": `${first.label} ${name}` }),
    rest.length > 0 && menuButton(`More for ${name}`, () => rest),
  );
}

/**
 * A row for each thing that is carried, and for each that lies within reach.
 * @param {TableScreen} screen
 * @param {Bearer} bearer
 */
export function gearList(screen, { name, holds, stowed, near }) {
  const rows = [
    ...holds.map((gear) => gearRow(gear, "in hand", carriedDeeds(screen, name, gear, true))),
    ...stowed.map((gear) => gearRow(gear, "stowed", carriedDeeds(screen, name, gear, false))),
    ...near.map((gear) => gearRow(gear, `at ${gear.square}`, lyingDeeds(screen, name, gear))),
  ];
  return rows.length ? el("ul", { class: "rows" }, rows) : el("p", { class: "quiet" }, "Nothing carried.");
}
