/** Questions and progress that float over the map. */

import { button, byId, el, show } from "../ui/dom.js";
import { capital } from "../ui/words.js";
import { answerOffer } from "./uploads.js";
import { mountFileNotice } from "./file-notice.js";

/** @type {[string, string, string][]} */
const LIGHTINGS = [
  ["dark, but for its lamps", "ambient", "dark"],
  ["dim", "ambient", "dim"],
  ["bright", "ambient", "bright"],
  ["night outside", "sky", "night"],
  ["full moon outside", "sky", "full moon"],
  ["daylight outside", "sky", "daylight"],
];

/** @param {string} text @param {Child[]} children */
const notice = (text, ...children) => el("div", { class: "notice" }, el("span", {}, text), children);

/** @param {GmScreen} screen */
function askHowLit(screen) {
  const { name: floor, ambient } = screen.parts.floor;
  const answer = async (/** @type {string} */ key, /** @type {string} */ value) => {
    if (key === "sky" && ambient) await screen.act({ action: "set", key: "ambient", value: "dark", floor });
    await screen.act({ action: "set", key, value, floor });
  };
  return notice(
    "How is this place lit?",
    LIGHTINGS.map(([label, key, value]) => button({ label: capital(label), run: () => answer(key, value) })),
  );
}

/** The one thing that most needs the GM's answer. @param {GmScreen} screen */
function question(screen) {
  const { offer, floor } = screen.parts;
  const reply = (/** @type {boolean} */ afresh) => () => answerOffer(screen, afresh);
  if (offer) {
    const [carryOn, afresh] = [
      { label: "Continue it", run: reply(false) },
      { label: "Start afresh", run: reply(true) },
    ];
    return notice("This map already has a game.", button(carryOn, { class: "primary" }), button(afresh));
  }
  if (floor.light_guessed) return askHowLit(screen);
  if (screen.tool.name !== "Play" || screen.everyone.some((creature) => creature.has_player)) return null;
  return notice(
    "Nobody is here yet.",
    button({ label: "Add the party", run: () => screen.take("Add") }, { class: "primary" }),
  );
}

/** @param {GmScreen} screen */
export function mountNotices(screen) {
  mountFileNotice(screen);
  screen.renderHooks.push(() => {
    if (!screen.isPlaying) return;
    const { floor, art } = screen.parts;
    const decoding = floor.picture && !art?.levels && !art?.problem;
    show(byId("notices"), [
      question(screen),
      decoding && notice("Preparing the map's picture…", el("progress", { max: 1, value: art?.progress })),
      art?.problem && notice(art.problem),
    ]);
  });
}
