/** Painting and rubbing out fog, foliage, darkness, flammable ground, rock and roofs. */

import { COLORS } from "../board/marks.js";
import { apart, boxAround } from "../board/raster.js";
import { shapeOf } from "../board/gm-renderer.js";
import { el, hint, segments } from "../ui/dom.js";
import { fields, gestureList } from "./controls.js";
import { dragging } from "./previews.js";
import { between } from "./geometry.js";
import { drawRoofs } from "./roofs.js";

/** @type {Record<string, number>} */
const BRUSHES = { small: 1, medium: 3, large: 7, box: 1 };
const ROOFS = ["roof", "open sky"];

/** @param {Server.Vocabulary} words @returns {[string, string[]][]} */
function palette({ areas, flammables }) {
  const group = (/** @type {string} */ name) => Object.keys(areas).filter((kind) => areas[kind] === name);
  return [
    ["Fog", group("fog")],
    ["Foliage and obstacles", group("obstacle")],
    ["Darkness", group("darkness")],
    ["Flammable", flammables],
    ["Ground and roofs", ["solid rock", ...ROOFS]],
  ];
}

/** @param {Editor} editor @returns {Mode} */
export function paintMode(editor) {
  const { screen } = editor;
  let [kind, brush, effect] = ["fog", "small", "paint"];
  /** The dabs of the stroke under way, by place. @type {Map<string, Box>} */
  const stroke = new Map();
  const erases = (/** @type {Pointer} */ { shift }) => shift !== (effect === "erase");

  /** @param {XY} point @returns {Box} */
  function dab([x, y]) {
    const size = BRUSHES[brush];
    return {
      x: Math.floor(x) - (size - 1) / 2,
      y: Math.floor(y) - (size - 1) / 2,
      width: size,
      height: size,
    };
  }

  /** @param {Box[]} dabs @param {Pointer} at */
  function send(dabs, at) {
    /** @type {Page.Arguments["paint"]["boxes"]} */
    const boxes = dabs.map(({ x, y, width, height }) => [x, y, width, height]);
    screen.ask("paint", { floor: screen.parts.floor.name, kind, boxes, erase: erases(at) });
  }

  function panel() {
    const option = (/** @type {string} */ each) => el("option", { selected: each === kind }, each);
    const groups = palette(screen.parts.words).map(([label, kinds]) =>
      el("optgroup", { label }, kinds.map(option)),
    );
    const onchange = (/** @type {FieldEvent} */ event) => (kind = event.target.value);
    return [
      fields(
        editor,
        el("label", { class: "field" }, el("span", {}, "Kind"), el("select", { onchange }, groups)),
        segments(
          "Paint or erase",
          ["paint", "erase"],
          effect,
          (value) => ((effect = value), screen.render()),
        ),
      ),
      segments("Brush", Object.keys(BRUSHES), brush, (value) => ((brush = value), screen.render())),
      gestureList(
        ["Drag", `to ${effect} ${kind}`],
        ["Shift + drag", `to ${effect === "paint" ? "erase" : "paint"} it`],
        ["Right-drag", "pans the map"],
      ),
      hint("To set a darkness's strength, or how long something burns, click it in Select."),
    ];
  }

  return {
    name: "Paint",
    icon: "M20 4l-9 7 2 2zM11 11c-5-1-3 7-7 8 6 2 10-2 9-6",
    key: "B",
    panel,
    tap: (at) => send([dab(at.point)], at),
    grab(from) {
      let last = from.point;
      const move = (/** @type {Pointer} */ { point, square }) => {
        if (brush === "box") return stroke.set("box", boxAround([from.square, square]));
        const steps = Math.ceil(3 * apart(last, point)) || 1;
        for (let step = 0; step <= steps; step++) {
          const box = dab(between(last, point, step / steps));
          stroke.set(`${box.x},${box.y}`, box);
        }
        last = point;
      };
      return dragging(editor, {
        move,
        drop: (at) => send([...stroke.values()], at),
        end: () => stroke.clear(),
      });
    },
    draw(pen, viewport) {
      if (ROOFS.includes(kind)) drawRoofs(screen, pen, viewport);
      pen.fillStyle = `${COLORS.ink}28`;
      for (const { record, mask } of screen.link.all("area"))
        if (record.kind === kind) pen.fill(shapeOf(mask));
      const at = editor.pointer;
      if (!at) return;
      const [color, { x, y, width, height }] = [
        erases(at) ? COLORS.bad : COLORS.accent,
        stroke.get("box") ?? dab(at.point),
      ];
      pen.beginPath();
      for (const box of stroke.values()) pen.rect(box.x, box.y, box.width, box.height);
      Object.assign(pen, { fillStyle: `${color}60` }).fill();
      pen.setLineDash(erases(at) ? [5 * viewport.pixel] : []);
      Object.assign(pen, { strokeStyle: color, lineWidth: 2 * viewport.pixel }).strokeRect(
        x,
        y,
        width,
        height,
      );
    },
  };
}
