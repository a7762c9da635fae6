/** All that the GM can have creatures do, or do to them. */

import { aimed } from "../deeds.js";
import { form, toast } from "../ui/popups.js";
import { capital, counted } from "../ui/words.js";
import { editCreature } from "./creature-form.js";
import { chooseFiles, PICTURES, upload } from "./uploads.js";

/** @import {GmScreen} from "./screen.js" */

export const ATTACKS = ["melee", "ranged", "close", "area"];

/**
 * The side's name, if these are all of it that can walk. It then moves in its marching order.
 * @param {GmScreen} screen
 * @param {Figure[]} group
 */
export function sideOf(screen, group) {
  const { side } = group[0].record;
  const members = screen.figures.filter(({ record }) => record.side === side);
  return group.length > 1 && members.length === group.length && members.every((each) => group.includes(each))
    ? side
    : null;
}

/** @param {GmScreen} screen @param {string} name @param {XY} to */
export function moveCommand(screen, name, to) {
  const { gait, careful, shout } = screen.manner;
  return {
    action: "move",
    name,
    path: [to],
    hide: gait === "sneak",
    run: gait === "run",
    careful,
    shout,
    ...screen.die.peek(),
  };
}

/**
 * Move the selected creatures, so that the one that leads ends at a square.
 * @param {GmScreen} screen
 * @param {Figure} leader
 * @param {XY} to
 * @param {boolean} silently
 */
export async function moveSelected(screen, leader, to, silently) {
  const group = screen.selected;
  const side = !silently && sideOf(screen, group);
  const [right, down] = [to[0] - leader.record.at[0], to[1] - leader.record.at[1]];
  const goal = (/** @type {Json} */ { at }) => /** @type {XY} */ ([at[0] + right, at[1] + down]);
  // Those in front go first, and leave their squares free for the rest.
  const ahead = (/** @type {Json} */ { at }) => at[0] * right + at[1] * down;
  const records = group.map(({ record }) => record).sort((a, b) => ahead(b) - ahead(a));
  if (side) await screen.act(moveCommand(screen, side, to));
  else if (silently && group.length > 1)
    await screen.edit({ creatures: records.map((record) => ({ ...record, at: goal(record) })) });
  else {
    for (const record of records) {
      const { name } = record;
      await screen.act(
        silently ? { action: "place", name, square: goal(record) } : moveCommand(screen, name, goal(record)),
      );
    }
  }
  screen.die.spend();
}

/**
 * What the selected creatures can do together.
 * @param {GmScreen} screen
 * @returns {Record<string, Deed>}
 */
export function selectionDeeds(screen) {
  /** @type {(run: (group: Figure[]) => unknown) => () => unknown} */
  const selected = (run) => () =>
    screen.selected.length ? run(screen.selected) : toast("Select a creature first.");
  /** @type {(action: string, more?: () => Json) => () => unknown} */
  const each = (action, more = () => ({})) =>
    selected(async (group) => {
      const side = action === "hide" && sideOf(screen, group);
      for (const name of side ? [side] : group.map(({ record }) => record.name))
        await screen.act({ action, name, ...more() });
    });
  const go = (/** @type {boolean} */ silently) =>
    selected(async ([leader]) => {
      const to = await screen.pick(silently ? "Place where?" : "Move to which square?");
      if (to) await moveSelected(screen, leader, to, silently);
    });
  const attack = selected(([{ record }]) =>
    aimed(screen, "", `${record.name} attacks which square?`, (target) => ({
      action: "attack",
      name: record.name,
      target,
      attack: screen.manner.attack,
    })).run(),
  );
  const remove = selected((group) => screen.edit({ remove: group.map(({ record }) => record.id) }));
  return {
    move: { label: "Move", icon: "walk", key: "M", run: go(false) },
    hide: {
      label: "Hide",
      icon: "hidden",
      key: "H",
      run: each("hide", () => ({ shout: screen.manner.shout, ...screen.die.spend() })),
    },
    search: { label: "Search", icon: "search", key: "S", run: each("search", () => screen.die.spend()) },
    attack: { label: "Attack", icon: "sword", key: "A", run: attack },
    place: { label: "Place silently…", key: "P", run: go(true) },
    unhide: { label: "Stop hiding", run: each("unhide") },
    speak: { label: "Speak", run: each("speak") },
    whisper: { label: "Whisper", run: each("speak", () => ({ whisper: true })) },
    offstage: { label: "Take off the map", run: each("remove", () => ({ offstage: true })) },
    remove: { label: "Remove from the game", key: "Delete", run: remove },
  };
}

/** @param {GmScreen} screen */
async function givePicture(screen) {
  const [file] = await chooseFiles({ accept: PICTURES });
  const answer = await upload("token", file);
  if (answer)
    await screen.edit({
      creatures: screen.selected.map((each) => ({ ...each.record, picture: answer.digest })),
    });
}

/** The menu of the selected creatures. @param {GmScreen} screen */
export function creatureMenu(screen) {
  const [group, deeds] = [screen.selected, selectionDeeds(screen)];
  const [figure] = group;
  const [{ name, conditions }, { words }] = [figure.record, screen.parts];
  const names = group.map(({ record }) => record.name);
  const keep = async () =>
    (await screen.ask("keep", { names })) === null && toast("Kept for the next game, under Add.");
  /** @type {(title: string, action: string, verb: string, hints: string[]) => Deed} */
  const withItem = (title, action, verb, hints) => ({
    label: `${title}…`,
    run: () =>
      form(title, [{ name: "item", label: "Item", hints, required: true }], verb, ({ item }) =>
        screen.attempt({ action, name, item }),
      ),
  });
  const condition = (/** @type {string} */ condition) => {
    const off = conditions.includes(condition);
    return {
      label: off ? `No longer ${condition}` : capital(condition),
      run: () => screen.act({ action: "condition", name, condition, off }),
    };
  };
  const hands = [
    withItem(
      "Pick up an item",
      "take",
      "Pick up",
      screen.link.all("item").map((item) => item.name),
    ),
    withItem("Give a new item", "equip", "Give", words.lights),
    aimed(screen, "Strike a spark…", "Strike a spark at which square?", (square) => ({
      action: "spark",
      name,
      square,
    })),
    { label: "Let go", run: () => screen.act({ action: "release", name }) },
  ];
  const alone = group.length === 1;
  return [
    alone ? name : counted(group.length, "creature"),
    ...[deeds.move, deeds.place, deeds.hide, deeds.search],
    { label: "Be noticed", submenu: [deeds.speak, deeds.whisper, deeds.unhide] },
    alone && { label: "Hands", submenu: hands },
    alone && { label: "Conditions", submenu: words.conditions.map(condition) },
    "Set up",
    alone && { label: "Edit…", run: () => editCreature(screen, figure) },
    { label: "Give a picture…", run: () => givePicture(screen) },
    { label: "Keep for the next game", run: keep },
    deeds.offstage,
    deeds.remove,
  ];
}

/**
 * What one creature can do to another, and the GM's word on the pair.
 * @param {GmScreen} screen
 * @param {string} name
 * @param {string} target
 * @returns {Deed[]}
 */
export function pairDeeds(screen, name, target) {
  const { attack } = screen.manner;
  const plain = (/** @type {string} */ action, /** @type {string} */ label, more = {}) => ({
    label,
    run: () => screen.act({ action, name, target, ...more }),
  });
  /** @type {Field[]} */
  const guessing = [
    { name: "attack", label: "Attack", choices: ATTACKS, value: attack },
    { name: "burst", label: "Burst", type: "number" },
    { name: "range", label: "Range", type: "number" },
    { name: "roll", label: "Your own d100", type: "number", placeholder: "auto" },
  ];
  /** @type {Field[]} */
  const overruling = [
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
  const ids = [name, target].map(
    (each) => screen.figures.find(({ record }) => record.name === each)?.record.id,
  );
  const overruled = screen.parts.overrides.some((/** @type {XY} */ pair) => String(pair) === String(ids));
  const override = { action: "override", viewer: name, target };
  return [
    plain("attack", "Attack", { attack }),
    {
      label: "Guess…",
      run: () =>
        form(`${name} guesses where ${target} is`, guessing, "Guess", (values) =>
          screen.attempt({ action: "guess", name, target, ...values }),
        ),
    },
    {
      label: "Overrule…",
      run: () =>
        form(`How ${name} sees ${target}`, overruling, "Overrule", (values) =>
          screen.attempt({ ...override, ...values }),
        ),
    },
    ...(overruled
      ? [{ label: "End the override", run: () => screen.act({ ...override, clear: true }) }]
      : []),
    plain("point", "Point out"),
    plain("grab", "Grab"),
  ];
}
