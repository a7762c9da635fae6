/** The form for making or changing a creature. */

import { form } from "../ui/popups.js";

/** @import {GmScreen} from "./screen.js" */

const NUMBERS = {
  size: "Size",
  speed: "Speed",
  perception: "Perception",
  stealth: "Stealth",
  hide_in_shadows: "Hide in shadows, %",
};

/** @param {string} [text] */
const listed = (text = "") =>
  text
    .toLowerCase()
    .split(",")
    .map((each) => each.trim())
    .filter(Boolean);

/** "blindsight 6" has a reach, and "darkvision" the usual one. @param {string} text */
function senseOf(text) {
  const [, kind, reach] = text.match(/^(.*?)\s*(\d*)$/) ?? [];
  return [kind, reach ? Number(reach) : null];
}

/** @param {GmScreen} screen @param {Json} record @returns {Field[]} */
function fields(screen, record) {
  const senses = (record.senses ?? [])
    .map((/** @type {unknown[]} */ sense) => sense.join(" ").trim())
    .join(", ");
  return [
    { name: "name", label: "Name", value: record.name, required: true },
    { name: "label", label: "Players see it as", value: record.label, placeholder: "its name" },
    {
      name: "side",
      label: "Side",
      value: record.side,
      hints: ["party", "monsters", "neutral"],
      required: true,
    },
    {
      name: "senses",
      label: "Senses",
      value: senses,
      hints: screen.parts.words.senses,
      placeholder: "low-light, blindsight 6",
    },
    ...Object.entries(NUMBERS).map(
      ([name, label]) => /** @type {Field} */ ({ name, label, value: record[name], type: "number" }),
    ),
  ];
}

/** @param {Json} values */
const recordOf = (values) => ({
  ...values,
  side: values.side.toLowerCase(),
  senses: listed(values.senses).map(senseOf),
});

/** @param {GmScreen} screen @param {Figure} figure */
export function editCreature(screen, { record: { id }, has_player }) {
  const current = () => screen.parts[`creature/${id}`].record;
  /** @type {Field} */
  const seat = {
    name: "player",
    label: "A player has it, and a link to it",
    type: "checkbox",
    value: has_player,
  };
  form(`Edit ${current().name}`, [...fields(screen, current()), seat], "Save", (values) => {
    const player = values.player === has_player ? current().player : values.player;
    return screen.attempt({
      action: "edit",
      floor: current().floor,
      creatures: [{ ...current(), ...recordOf(values), player }],
    });
  });
}

/** @param {GmScreen} screen @param {"party" | "monsters"} side @param {(record: Json) => void} take */
export function newCreature(screen, side, take) {
  const blank = { side, size: 1, speed: 6, perception: 0, stealth: 0, hide_in_shadows: 0 };
  const holds = {
    name: "holds",
    label: "Holds",
    value: side === "party" ? "torch" : "",
    hints: screen.parts.words.lights,
  };
  form(
    side === "party" ? "New character" : "New monster",
    [...fields(screen, blank), holds],
    "Place on the map",
    (values) => take({ ...recordOf(values), holds: listed(values.holds).map((kind) => ({ kind })) }),
  );
}
