/** A phone's panel for the square that was tapped: who is there, the way there, and what can be done to it. */

import { attackForm, examine } from "../square-actions.js";
import { lengthOf, terms, titleOf } from "../terms.js";
import { button, div, el, heading, hint, iconButton, primaryButton, row } from "../ui/dom.js";
import { altitudeText, inFeet } from "../ui/feet.js";
import { menuButton } from "../ui/popups.js";
import { reasonList, stateTag, toRoll } from "../ui/rulings.js";
import { capital, squareName } from "../ui/words.js";
import { sideView } from "../ui/side-view.js";
import { markerName } from "./around.js";
import { doorActions, doorsBeside } from "./doors.js";
import { featureDetails, featuresAt, stairsActions } from "./features.js";
import { LAPTOP } from "./laptop.js";
import { nearActions } from "./nearby-items.js";

/**
 * @typedef {object} Plan
 * @property {XY} square
 * @property {Server.Marker | undefined} marker The creature that is known to be there.
 * @property {Server.Marker[]} stack All who are, at whatever heights.
 * @property {(marker: Server.Marker) => void} mean Turns to another of them.
 * @property {import("../link.js").LiveQuery<"route">} route
 * @property {Server.RulingFromTheSide | null} ruling The marker's, in full, once it has come.
 * @property {(manner?: Partial<Page.MoveCommand>) => unknown} go Walks there.
 * @property {() => void} cancel
 */

/** A phone's panel has this much room left under its buttons. */
const sideViewHeight = () => (LAPTOP.matches ? undefined : 72);

/** How a command names a creature. Only its name tells it from another in its square. @param {PhoneScreen} screen @param {Server.Marker} marker */
export function nameOrSquare({ parts: { creatures } }, { name, at, state }) {
  const isUnique = creatures.filter((each) => each.name === name).length === 1;
  return name && isUnique && state !== "last known" ? name : at;
}

/** @param {PhoneScreen} screen @param {Plan} plan */
export function squarePanel(screen, { square, marker, stack, mean, route, ruling, go, cancel }) {
  const { name, at, turn } = screen.parts.you;
  const mayRun = !terms()?.per_turn;
  const names = [name, ...screen.parts.creatures.map((each) => each.name)];
  /** An action that also ends the plan. @type {(action: Action) => Action} */
  const instead = (action) => ({ ...action, run: () => (cancel(), action.run()) });
  /** @type {(label: string, command: Page.Command) => Action} */
  const act = (label, command) => instead({ label, run: () => screen.act(command) });
  const isOverOrUnder = route.answer && marker?.feet !== screen.parts.you.feet;
  const standing = marker && marker.state !== "last known" && !isOverOrUnder;
  const [feature] = featuresAt(screen, square);
  const place = feature ? `${capital(feature.name)} at ${feature.square}` : squareName(square);
  const chip = (/** @type {Server.Marker} */ each) =>
    button(
      { label: `${each.name ?? "Something"}, ${altitudeText(each)}`, run: () => mean(each) },
      { "aria-pressed": String(each === marker) },
    );
  const target = marker && stack.length > 1 ? nameOrSquare(screen, marker) : square;
  const altitude = stack.length > 1 ? (marker?.altitude ?? 0) : marker?.altitude;
  const isUneven = screen.link.all("chunk").some(({ heights }) => heights);
  const more = () => [
    !standing && isUneven && { label: "Climb or jump there", run: () => go({ climb: true }) },
    !standing && mayRun && { label: "Sneak at a run", run: () => go({ hide: true, run: true }) },
    !standing && { label: "Sneak, calling out", run: () => go({ hide: true, shout: true }) },
    { label: "Examine", run: () => examine(screen, name, square) },
    instead({ label: "Other attack…", run: () => attackForm(screen, name, square, { altitude }) }),
    (marker || feature) && act(titleOf("point", "Point out"), { action: "point", name, target }),
    marker && act("Grab", { action: "grab", name, target }),
    act("Strike a spark", { action: "spark", name, square }),
    act("Light what is here", { action: "light", name: square }),
    act("Put out what is here", { action: "douse", name: square }),
  ];
  const moves = [
    primaryButton({ label: titleOf("move", "Walk"), icon: "walk", run: go }),
    button({ label: titleOf("sneak", "Sneak"), icon: "hidden", run: () => go({ hide: true }) }),
    mayRun && button({ label: "Run", icon: "next", run: () => go({ run: true }) }),
  ];
  const handy = [
    ...doorActions(screen, doorsBeside(screen, square)),
    ...stairsActions(screen, square),
    ...nearActions(screen, square),
  ];
  return [
    row(
      heading(marker ? markerName(marker) : place, marker?.ruling && toRoll(marker.ruling)),
      marker
        ? stateTag(marker.state, marker.ruling?.detection)
        : route.answer &&
            at &&
            el("span", { class: "quiet" }, inFeet(lengthOf([at, ...route.answer], turn?.spent))),
      menuButton("More actions", more),
      iconButton({ label: "Cancel", icon: "close", run: cancel }),
    ),
    stack.length > 1 && div("row choices", stack.map(chip)),
    featureDetails(screen, square),
    row(handy.map((action) => button(instead(action), { class: "grow" }))),
    div(
      "pad",
      !standing && moves,
      button({
        ...act(titleOf("attack", "Attack"), { action: "attack", name, target: square, altitude }),
        icon: "sword",
      }),
    ),
    marker && ruling?.side_view && sideView(ruling.side_view, name, marker.name, names, sideViewHeight()),
    marker?.ruling
      ? reasonList((ruling ?? marker.ruling).reasons)
      : feature?.kind !== "inscription" && route.problem && hint(route.problem),
  ];
}
