/** Each square's light as the rules read it, in figures and in tints. */

import { FONT, inPixels } from "../board/marks.js";
import { drawSprite, once, pixels, valuesOf } from "../board/raster.js";
import { Enquiry } from "../link.js";

const LEAST_PIXELS_FOR_FIGURES = 24;

/** @param {number} light */
const tint = (light) =>
  light ? [60 + 1.95 * light, 110 + 1.1 * light, 210 - 1.1 * light, 85] : [6, 6, 20, 150];
const tintsOf = once((/** @type {Raster} */ raster) =>
  pixels(raster, (x, y) => tint(valuesOf(raster)(x, y))),
);

/** @param {Pen} pen In CSS pixels. @param {View} view @param {Raster} raster */
function drawFigures(pen, view, raster) {
  Object.assign(pen, {
    font: `10px ${FONT}`,
    fillStyle: "#ffffffd0",
    textBaseline: "middle",
    textAlign: "center",
  });
  for (let x = Math.floor(view.x); x < view.x + view.width; x++) {
    for (let y = Math.floor(view.y); y < view.y + view.height; y++) {
      const light = valuesOf(raster)(x, y);
      if (light) pen.fillText(String(light), (x + 0.5) / view.pixel, (y + 0.5) / view.pixel);
    }
  }
}

export class LightOverlay {
  shown = false;
  #screen;
  #map;

  /** @param {import("../screen.js").TableScreen} screen */
  constructor(screen) {
    this.#screen = screen;
    this.#map = new Enquiry(screen.link, "light_map", () => screen.render());
    screen.link.listen((changed) => (changed.has("revision") || changed.has("floor")) && this.#update());
  }

  toggle() {
    this.shown = !this.shown;
    this.#update();
    this.#screen.render();
  }

  #update() {
    const { floor } = this.#screen.parts;
    this.#map.ask(this.shown && floor ? { floor: floor.name } : null);
  }

  /**
   * It goes under the tokens, so the figures come first and the tints last.
   * @param {Pen} pen
   * @param {View} view
   */
  draw(pen, view) {
    const raster = this.#map.answer;
    if (!raster) return;
    pen.save();
    Object.assign(pen, { globalCompositeOperation: "destination-over", imageSmoothingEnabled: false });
    if (1 / view.pixel >= LEAST_PIXELS_FOR_FIGURES)
      inPixels(pen, view, [0, 0], () => drawFigures(pen, view, raster));
    drawSprite(pen, tintsOf(raster));
    pen.restore();
  }
}
