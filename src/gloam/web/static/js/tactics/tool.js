/** The Scout tool, for the GM and for a phone: four questions, each answered on the map. */

import { Enquiry } from "../link.js";
import { button, el, hint } from "../ui/dom.js";
import { hideTactic } from "./hiding.js";
import { lurkTactic } from "./lurking.js";
import { sneakTactic } from "./sneaking.js";
import { supposeTactic } from "./supposing.js";

/** @param {import("../screen.js").TableScreen} screen @param {Scout} scout @returns {Tool} */
export function tacticsTool(screen, scout) {
  const suppose = supposeTactic(screen, scout);
  const tactics = [hideTactic(screen, scout), sneakTactic(screen, scout), lurkTactic(scout), suppose];
  const enquiries = tactics.map(({ question }) => new Enquiry(screen.link, question, () => screen.render()));
  let [tactic, enquiry, asked] = [tactics[0], enquiries[0], ""];
  /** @type {string | undefined} */
  let floor;
  const args = () => (scout.subject() ? tactic.args() : "Nobody is on the map to ask for.");

  /** An answer to another question, or about an earlier moment, is never left showing. */
  function update() {
    // A square or a light that was chosen on one floor means nothing on another.
    if (floor !== screen.parts.floor?.name) for (const each of tactics) each.reset?.();
    floor = screen.parts.floor?.name;
    const wanted = args();
    const key = JSON.stringify([tactic.name, wanted, scout.version()]);
    if (key === asked) return;
    asked = key;
    enquiry.ask(null);
    if (typeof wanted !== "string") enquiry.ask(wanted);
    screen.render();
  }

  /** @param {Tactic} each @param {number} index */
  function tab(each, index) {
    const run = () => (([tactic, enquiry] = [each, enquiries[index]]), update());
    return button({ label: each.name, icon: each.icon, run }, { "aria-pressed": String(each === tactic) });
  }

  function panel() {
    const [wanted, { answer, problem }] = [args(), enquiry];
    const assumed = answer?.assumptions.map((/** @type {string} */ text) => el("li", {}, text)) ?? [];
    const body =
      typeof wanted === "string"
        ? hint(wanted)
        : answer
          ? tactic.panel(answer)
          : hint(problem ?? "Working it out…");
    return [
      el("div", { class: "pad questions" }, tactics.map(tab)),
      scout.chooser?.(),
      tactic.rolls && screen.die.field(screen.parts.words?.die ?? screen.parts.die),
      el("section", { class: "answer", "aria-live": "polite" }, body),
      tactic.footer?.(),
      assumed.length > 0 &&
        el(
          "details",
          {},
          el("summary", {}, "This goes by what you know"),
          el("ul", { class: "notes" }, assumed),
        ),
    ];
  }

  return {
    name: "Scout",
    icon: "M3.5 12a8.5 8.5 0 1 0 17 0a8.5 8.5 0 1 0-17 0M15.5 8.5l-2 5-5 2 2-5z",
    alone: true,
    panel,
    update,
    reset: () => (tactic.reset?.(), update()),
    hover: (at) => (tactic.hover?.(at), update()),
    tap(at) {
      if (tactic === suppose || !scout.adopt?.(at.square)) tactic.tap?.(at);
      update();
      screen.render();
    },
    grab: () => undefined,
    draw: (pen, view) => tactic.draw(pen, view, enquiry.answer),
  };
}
