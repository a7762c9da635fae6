/** Putting lights, fog, darkness, cover and fuel on the map or on a creature. */

import { button, el, hint, section, textField } from "../ui/dom.js";
import { capital, squareName } from "../ui/words.js";
import { BoxDrag } from "./drags.js";

const GROUPS = { fog: "Fog", darkness: "Darkness", obstacle: "Cover" };

/** @param {import("./screen.js").GmScreen} screen @returns {Tool} */
export function castTool(screen) {
  const boxDrag = new BoxDrag(screen);
  const spell = { kind: "", radius: "", lasts: "" };
  const set = (/** @type {Json} */ changes) => (Object.assign(spell, changes), screen.render());

  /** @param {string} on */
  const cast = (on) =>
    screen.act({
      action: "cast",
      on,
      kind: spell.kind,
      radius: spell.radius || null,
      lasts: spell.lasts || null,
    });

  /** @param {string} title @param {string[]} kinds */
  function shelf(title, kinds) {
    const choice = (/** @type {string} */ kind) =>
      button(
        { label: capital(kind), run: () => set({ kind: kind === spell.kind ? "" : kind }) },
        { "aria-pressed": String(kind === spell.kind) },
      );
    return section(title, el("div", { class: "choices" }, kinds.map(choice)));
  }

  function panel() {
    const { lights, areas, flammables } = screen.parts.words;
    const ofGroup = (/** @type {string} */ group) =>
      Object.keys(areas).filter((kind) => areas[kind] === group);
    return [
      hint("Choose one. Then click a square or a creature, or drag a box."),
      el(
        "div",
        { class: "fields" },
        textField("Radius", spell.radius, (radius) => set({ radius }), { placeholder: "usual" }),
        textField("Lasts", spell.lasts, (lasts) => set({ lasts }), { placeholder: "such as 10 min" }),
      ),
      shelf("Lights", lights),
      Object.entries(GROUPS).map(([group, title]) => shelf(title, ofGroup(group))),
      shelf("Flammable", flammables),
    ];
  }

  return {
    name: "Effects",
    icon: "flame",
    key: "3",
    panel,
    reset: () => set({ kind: "" }),
    tap: (at) =>
      spell.kind
        ? cast(screen.figureAt(at.square)?.record.name ?? screen.place(at.square))
        : screen.tools[0].tap?.(at),
    grab(from) {
      if (!spell.kind || screen.parts.words.lights.includes(spell.kind)) return screen.tools[0].grab?.(from);
      return boxDrag.start(from, ({ x, y, width, height }) =>
        cast(`${screen.place([x, y])}:${squareName([x + width - 1, y + height - 1])}`),
      );
    },
    draw: (pen, view) => boxDrag.draw(pen, view),
  };
}
