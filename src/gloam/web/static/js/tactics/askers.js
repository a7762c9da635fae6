/** Whom the GM and a player may each ask about, and what they may suppose. */

import { openingsOf as knownOpenings, squareOfOpening } from "../board/openings.js";
import { once } from "../board/raster.js";
import { middleOf } from "../board/walls.js";
import { gearName } from "../gear.js";
import { chooser } from "../ui/dom.js";
import { squareName } from "../ui/words.js";

/** @param {XY} point @returns {XY} */
const squareOf = ([x, y]) => [Math.floor(x), Math.floor(y)];

/** @param {Wall} wall @param {Json} door How the command names it. @returns {WhatIf} */
function openOrShut(wall, door) {
  const [point, action] = [middleOf(wall), wall.open ? "shut" : "open"];
  const label = `The ${wall.name ?? wall.kind} at ${squareName(squareOf(point))} ${action}s`;
  return { label, icon: "door", point, action: { action, ...door } };
}

/** @param {string} what @param {unknown} lit @param {XY} point @param {Json} light How the command names it. @returns {WhatIf} */
const lightOrDouse = (what, lit, point, light) => ({
  label: `${what} ${lit ? "goes out" : "is lit"}`,
  icon: "flame",
  point,
  action: { action: lit ? "douse" : "light", ...light },
});

/** @param {Json} creature @returns {XY} */
const handOf = ({ at, size }) => [at[0] + size - 0.1, at[1] + 0.1];

/** @param {Json} creature @param {Gear[]} holds @param {(gear: Gear) => unknown} whichOf How commands name one. */
const heldLights = (creature, holds, whichOf) =>
  holds
    .filter(({ light }) => light)
    .map((gear) =>
      lightOrDouse(`${creature.name}'s ${gearName(gear)}`, gear.lit, handOf(creature), {
        name: creature.name,
        item: whichOf(gear),
      }),
    );

/** A player knows another's light only by its colour, and can name it only if nobody else has that name. @param {Json[]} creatures */
const othersLights = (creatures) =>
  creatures
    .filter(({ name, light }) => light && creatures.filter((other) => other.name === name).length === 1)
    .map((bearer) => ({
      ...lightOrDouse(`${bearer.name}'s light`, true, handOf(bearer), { name: bearer.name }),
      color: bearer.light,
    }));

/** @param {import("../gm/screen.js").GmScreen} screen @returns {Asker} */
export function gmAsker(screen) {
  const creature = () =>
    screen.selected[0] ?? screen.creatures.find((each) => each.has_player) ?? screen.creatures[0];
  const openingsOf = once((/** @type {Wall[]} */ walls) =>
    walls
      .filter(({ kind }) => screen.opens(kind))
      .map((wall) => openOrShut(wall, { door: wall.id, floor: screen.parts.floor.name })),
  );
  const choose = (/** @type {GmCreature[]} */ creatures) => (
    screen.select(creatures),
    screen.tool.update?.()
  );
  const lying = (/** @type {Json} */ { name, lit, ref, record: { point } }) =>
    lightOrDouse(`The ${name} at ${squareName(squareOf(point))}`, lit, point, {
      name: screen.place(squareOf(point)),
      item: ref,
    });
  return {
    isGm: true,
    creatures: () => screen.creatures.map(({ record }) => record),
    subject: () => creature()?.record,
    chooser: () =>
      chooser(
        "Asking for",
        screen.creatures.map(({ record }) => record.name),
        creature()?.record.name ?? "nobody",
        (name) => choose(screen.creatures.filter(({ record }) => record.name === name)),
      ),
    adopt(square) {
      const found = screen.creatureAt(square);
      if (found) choose([found]);
      return Boolean(found);
    },
    version: () => `${screen.parts.saved} ${screen.parts.revision}`,
    whatIfs: () => [
      ...screen.creatures.flatMap(({ record, holds }) => heldLights(record, holds, ({ ref }) => ref)),
      ...screen.link
        .all("item")
        .filter(({ light }) => light)
        .map(lying),
      ...screen.link.all("walls").flatMap(openingsOf),
    ],
    act: (command) => screen.roll(command, creature()?.record.stealth_result !== null),
  };
}

/** @param {import("../screen.js").TableScreen} screen @returns {Asker} */
export function playerAsker(screen) {
  let [count, known] = [0, new Set()];
  /** A part that changes is a new object. The picture's tiles say nothing of the game. */
  function version() {
    const parts = Object.entries(screen.parts).flatMap(([key, part]) =>
      key.startsWith("tile/") ? [] : [part],
    );
    if (parts.some((part) => !known.has(part))) count++;
    known = new Set(parts);
    return count;
  }

  const lying = (/** @type {Json} */ { kind, color, point }) =>
    lightOrDouse(`The ${kind} at ${squareName(squareOf(point))}`, color, point, {
      name: squareOf(point),
      item: kind,
    });
  return {
    isGm: false,
    creatures: () => [screen.parts.you, ...screen.parts.creatures].filter(({ at }) => at),
    subject: () => (screen.parts.you.at ? screen.parts.you : undefined),
    version,
    whatIfs() {
      const { you, items, creatures } = screen.parts;
      if (!you.at) return [];
      const lights = items.filter((/** @type {Json} */ { light }) => light).map(lying);
      return [
        // A player supposes in a game of their own, in which this one's refs mean nothing.
        ...heldLights(you, you.holds, ({ name, number }) => `${name}#${number ?? 1}`),
        ...othersLights(creatures),
        ...lights,
        ...knownOpenings(screen.link.all("chunk")).map((wall) =>
          openOrShut(wall, { door: squareOfOpening(wall), middle: middleOf(wall) }),
        ),
      ];
    },
    act: (command) => screen.roll(command, screen.parts.you.stealth_result !== null),
  };
}
