/** A player's turn: tap a square to see the way there and what can be done to it, or drag the token. */

import { badge, COLORS, drawRoute, outlineSquare } from "../board/marks.js";
import { covers } from "../board/tokens.js";
import { aimed, Die } from "../deeds.js";
import { Enquiry } from "../link.js";
import { button, el, hint, row } from "../ui/dom.js";
import { menuButton } from "../ui/popups.js";
import { reasonList, stateTag } from "../ui/rulings.js";
import { counted, penalty, squareName } from "../ui/words.js";
import { doorDeeds } from "./doors.js";
import { markerName } from "./around.js";

/** @param {import("../screen.js").TableScreen} screen @returns {Tool} */
export function actTool(screen) {
  const route = new Enquiry(screen.link, "route", () => screen.render());
  const die = new Die();
  /** @type {XY | null} */
  let target = null;
  /** How the game last stood. A refused plan is dropped once it moves on. */
  let moment = "";
  const you = () => screen.parts.you;
  const markerAt = (/** @type {XY} */ square) =>
    screen.parts.creatures.find((/** @type {Token} */ each) => covers(each, square));

  /** @param {XY | null} square */
  function choose(square) {
    target = square && you().at && !covers(you(), square) && Math.min(...square) >= 0 ? square : null;
    route.ask(target && { name: you().name, to: target });
    screen.render();
  }

  /** @param {string} action @param {Json} [more] */
  function act(action, more = {}) {
    choose(null);
    return screen.act({ action, name: you().name, ...more });
  }

  /** @param {Json} [manner] */
  const go = (manner = {}) => target && act("move", { path: [target], ...manner, ...die.spend() });

  /** @returns {Deed[]} */
  function pickUps() {
    const beside = (/** @type {Json} */ { point }) =>
      covers({ at: [you().at[0] - 1, you().at[1] - 1], size: you().size + 2 }, point);
    return screen.parts.items.filter(beside).map((/** @type {Json} */ { kind }) => ({
      label: `Pick up ${kind}`,
      icon: "hand",
      run: () => act("take", { item: kind }),
    }));
  }

  function turnPanel() {
    const { name, stealth_result: result } = you();
    const move = async () => choose(await screen.pick("Move to which square?"));
    const attack = aimed(screen, "Attack", "Attack which square?", (target) => ({
      action: "attack",
      name,
      target,
    }));
    const more = () => [
      { label: "Speak", run: () => act("speak") },
      { label: "Whisper", run: () => act("speak", { whisper: true }) },
      result !== null && { label: "Stop hiding", run: () => act("unhide") },
      { label: "Let go", run: () => act("release") },
    ];
    const deeds = [
      { label: "Move", icon: "walk", run: move },
      { label: "Hide", icon: "hidden", run: () => act("hide", die.spend()) },
      { label: "Search", icon: "search", run: () => act("search", die.spend()) },
      { ...attack, icon: "sword" },
    ];
    return [
      el(
        "div",
        { class: "pad" },
        deeds.map((deed) => button(deed)),
      ),
      row([...doorDeeds(screen, you(), 1), ...pickUps()].map((deed) => button(deed))),
      row(
        el("span", { class: "quiet grow" }, "Tap a square, or drag your token."),
        die.field(screen.parts.die),
        menuButton("More actions", more),
      ),
    ];
  }

  /** @param {XY} square */
  function squarePanel(square) {
    const marker = markerAt(square);
    /** @type {(label: string, action: string, more?: Json) => Deed} */
    const atSquare = (label, action, more) => ({
      label,
      run: () => act(action, { target: square, ...more }),
    });
    const more = () => [
      atSquare("Melee attack", "attack", { attack: "melee" }),
      atSquare("Ranged attack", "attack", { attack: "ranged" }),
      atSquare("Point out", "point"),
      atSquare("Grab", "grab"),
      { label: "Strike a spark", run: () => act("spark", { square }) },
      { label: "Light what is here", run: () => act("light", { name: square }) },
      { label: "Put out what is here", run: () => act("douse", { name: square }) },
    ];
    const moves = [
      button({ label: "Walk", icon: "walk", run: go }, { class: "primary" }),
      button({ label: "Sneak", icon: "hidden", run: () => go({ hide: true }) }),
      button({ label: "Run", icon: "next", run: () => go({ run: true }) }),
    ];
    const standing = marker && marker.state !== "last known";
    return [
      row(
        el(
          "h3",
          { class: "grow" },
          marker ? markerName(marker) : squareName(square),
          marker?.ruling && el("small", {}, penalty(marker.ruling)),
        ),
        marker
          ? stateTag(marker.state)
          : route.answer && el("span", { class: "quiet" }, counted(route.answer.length, "square")),
        menuButton("More actions", more),
        button({ label: "Cancel", icon: "close", run: () => choose(null) }, { class: "bare" }),
      ),
      row(
        doorDeeds(screen, { at: square, size: 1 }, 0.2).map((deed) =>
          button({ ...deed, run: () => (choose(null), deed.run()) }, { class: "grow" }),
        ),
      ),
      el(
        "div",
        { class: "pad" },
        !standing && moves,
        button({ ...atSquare("Attack", "attack"), icon: "sword" }),
      ),
      marker?.ruling ? reasonList(marker.ruling.reasons) : route.problem && hint(route.problem),
    ];
  }

  return {
    name: "Act",
    icon: "walk",
    panel: () =>
      !you().at ? hint("You are not on the map yet.") : target ? squarePanel(target) : turnPanel(),
    reset: () => choose(null),
    update() {
      const now = String([you().at, screen.parts.round, screen.link.all("log").map(({ seq }) => seq)]);
      const isRefused = target && route.problem && !markerAt(target);
      if (target && (now !== moment || route.answer)) choose(isRefused ? null : target);
      moment = now;
    },
    tap({ square }) {
      screen.take("Act");
      if (String(square) === String(target) && route.answer) go();
      else choose(square);
    },
    grab({ square }) {
      if (!you().at || !covers(you(), square)) return undefined;
      return {
        move: (to) => String(to.square) !== String(target) && choose(to.square),
        drop: () => go(),
        cancel: () => choose(null),
      };
    },
    draw(pen, view) {
      if (!target || !you().at) return;
      if (route.answer) drawRoute(pen, view, [you().at, ...route.answer], you().size);
      outlineSquare(pen, view, target, 1, route.problem && !markerAt(target) ? COLORS.bad : COLORS.accent);
      if (route.answer)
        badge(pen, view, [target[0] + 0.5, target[1]], String(route.answer.length), { down: -12 });
    },
  };
}
