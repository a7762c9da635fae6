/** The squares near a side where something could lurk, with a pattern for each cause. */

import { hatching } from "../board/hatching.js";
import { once } from "../board/raster.js";
import { el, hint, rowList } from "../ui/dom.js";
import { grouped } from "../ui/lists.js";
import { counted } from "../ui/words.js";
import { answerRow, listed, swatch } from "./wording.js";

/** @type {Record<string, [string, Parameters<typeof hatching>[1], string]>} */
const CAUSES = {
  dark: ["Too dark to see into", "stripes", "#c9a2ff"],
  obscured: ["Obscured", "mesh", "#7fd6a4"],
  "out of sight": ["Out of the line of sight", "dots", "#f2c55c"],
};

const causesOf = once((/** @type {Server.CornerJson[]} */ all) =>
  [...grouped(all, ({ why }) => why)].map(([why, corners]) => {
    const [known, guessed] = [new Path2D(), new Path2D()];
    for (const { xy, unexplored } of corners) (unexplored ? guessed : known).rect(xy[0], xy[1], 1, 1);
    return { why, corners, known, guessed };
  }),
);

/** @param {Asker} asker @returns {Tactic<"dark_corners">} */
export function darkCornersTactic(asker) {
  return {
    name: "Dark corners",
    icon: "moon",
    handler: "dark_corners",
    args: ({ side }) => ({ side: (asker.isGm && side) || "party" }),
    panel({ corners, watchers, reach }) {
      const near = `within ${counted(reach, "step")} of ${listed(watchers)}`;
      if (!corners.length) return hint(`Nothing could lurk unseen ${near}.`);
      const rows = causesOf(corners).map(({ why, corners: alike }) =>
        answerRow(
          swatch(why),
          CAUSES[why][0],
          `nearest at ${alike[0].square}, ${counted(alike[0].steps, "step")} away`,
          String(alike.length),
        ),
      );
      return [
        el("h3", {}, `Something could lurk in ${counted(corners.length, "square")}`, el("small", {}, near)),
        rowList(rows),
        corners.some((each) => each.unexplored) && hint("Fainter squares are unexplored."),
      ];
    },
    draw(pen, viewport, answer) {
      for (const { why, known, guessed } of answer ? causesOf(answer.corners) : []) {
        const [, pattern, color] = CAUSES[why];
        Object.assign(pen, { fillStyle: hatching(viewport, pattern, color), globalAlpha: 1 }).fill(known);
        Object.assign(pen, { globalAlpha: 0.4 }).fill(guessed);
      }
    },
  };
}
