/** Turning from one of a seat's creatures to another. The server then sends the view of that one. */

import { byId, el, show } from "../ui/dom.js";

const AWAY = { here: null, elsewhere: "another floor", offstage: "off the map" };

/** @param {PhoneScreen} screen @param {string} name */
export const actAs = (screen, name) => screen.ask("act_as", { name });

/** Keeps a chip on the map for each of the seat's creatures, if it has several. @param {PhoneScreen} screen */
export function showCompanions(screen) {
  /** @param {Server.OwnCreature} creature */
  function chip({ name, where, conditions }) {
    const isActing = name === screen.parts.you.name;
    const detail = isActing ? null : (AWAY[where] ?? conditions[0]);
    const attributes = {
      type: "button",
      "aria-pressed": String(isActing),
      onclick: () => actAs(screen, name),
    };
    return el("button", attributes, el("span", {}, name), detail && el("small", {}, detail));
  }

  const chips = el("div", { id: "companions", role: "group", "aria-label": "Your creatures" });
  byId("board").after(chips);
  screen.renderHooks.push(() => show(chips, screen.parts.yours?.map(chip)));

  let acting = "";
  screen.link.listen((changed) => {
    const { name = "" } = screen.parts.you ?? {};
    if (acting && name && (name !== acting || changed.has("cuts") || changed.has("floor_changes"))) {
      // A plan, an aim or a die that was meant for one creature, floor or game is not carried over to the next.
      for (const tool of screen.tools) tool.reset?.();
      screen.cancelPick();
      screen.die.clear();
    }
    acting = name;
  });
  followTurns(screen);
}

/** As a turn comes to one of the seat's creatures, turn to it, once. @param {PhoneScreen} screen */
function followTurns(screen) {
  let lastTurn = "";
  screen.link.listen(() => {
    const { yours = [], you, fight } = screen.parts;
    const names = yours.filter(({ to_act }) => to_act).map(({ name }) => name);
    const turn = JSON.stringify([fight?.round, names]);
    if (turn !== lastTurn && names.length && !names.includes(you.name))
      screen.link.ask("act_as", { name: names[0] }).catch(() => (lastTurn = ""));
    lastTurn = turn;
  });
}
