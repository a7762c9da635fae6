/** What the GM's page and a phone share: a link, a board, a rail of tools and the panel of the one in hand. */

import { AltitudeControl } from "./altitude.js";
import { Board } from "./board/board.js";
import { watchGestures } from "./board/gestures.js";
import { outlineSquare } from "./board/marks.js";
import { Die } from "./die.js";
import { Link, LiveQuery } from "./link.js";
import { useTerms } from "./terms.js";
import { button, byId, el, show, tab } from "./ui/dom.js";
import { form, toast } from "./ui/popups.js";
import { showStatus } from "./ui/status.js";
import { noteTapActed, watchDoubleTaps } from "./ui/double-taps.js";
import { squareName } from "./ui/words.js";

/** The same request again, before its answer or this soon after it was sent, is the same gesture. */
const SAME_GESTURE_MS = 400;
/** Questions that are meant to be asked in quick succession. */
const REPEATABLE = ["undo", "redo"];

/** Shows any field that could not be read, so that no gesture goes by its old value. @param {HTMLElement} panel */
const hasSlip = (panel) =>
  [...panel.querySelectorAll("input")].some((field) => field.validity.customError && !field.reportValidity());

/** @template {AnyView} [View=AnyView] */
export class TableScreen {
  /** @type {Link<View>} */
  link = new Link();
  die = new Die();
  altitude = new AltitudeControl(this);
  isGm = false;
  /** @type {Tool[]} */
  tools = [];
  /** Other parts of the page, redrawn with the panel. @type {(() => void)[]} */
  renderHooks = [];
  /** Drawn over the map whatever tool is in hand. @type {((pen: Pen, viewport: Viewport) => void)[]} */
  overlays = [];
  /** A long press. Returns whether it did anything. @type {(at: Pointer, isTouch: boolean) => boolean} */
  onHold = () => false;
  /** The square under the mouse, or the keyboard's cursor. @type {XY | null} */
  cursor = null;
  #inHand = 0;
  /** @type {{prompt: string, resolve(square: XY | null): void} | null} */
  #picking = null;
  #frame = 0;
  /** @type {{text: string, sentAt: number, answer: Promise<unknown>, isAnswered: boolean} | null} */
  #lastRequest = null;

  /** @param {(link: Link<View>, repaint: () => void) => import("./board/board.js").Renderer} makeRenderer */
  constructor(makeRenderer) {
    const renderer = makeRenderer(this.link, () => this.board.repaint());
    this.board = new Board(byId("board"), renderer, (pen, viewport) => this.#overlay(pen, viewport));
    watchGestures(this.board, {
      grab: (from) => (this.#picking ? undefined : this.#handler("grab")?.(from)),
      tap: (at) => (this.#picking ? this.#picked(at.square) : this.#handler("tap")?.(at)),
      menu: (at) => this.#handler("menu")?.(at),
      wheel: (at, way) => Boolean(this.#handler("wheel")?.(at, way)),
      hold: (at, isTouch) => !this.#picking && this.isPlaying && this.onHold(at, isTouch),
      hover: (at) => {
        if (String(at?.square ?? null) !== String(this.cursor)) this.render();
        this.cursor = at?.square ?? null;
        this.#handler("hover")?.(at);
      },
    });
    addEventListener("keydown", (event) => event.key === "Escape" && this.#escape(event));
    // Each press of a shortcut is meant, however soon it follows the last.
    const isShortcut = (/** @type {KeyboardEvent} */ { key }) => key !== "Enter" && key !== " ";
    addEventListener("keydown", (event) => isShortcut(event) && (this.#lastRequest = null), true);
    watchDoubleTaps();
    this.link.listen((changed) => {
      useTerms(this.parts);
      showStatus(this.link);
      this.board.update(changed);
      if (this.isPlaying) this.tool.update?.();
      this.render();
    });
  }

  get parts() {
    return this.link.parts;
  }

  get isPlaying() {
    return Boolean(this.parts.floor ?? this.parts.you);
  }

  get tool() {
    return this.tools[this.#inHand];
  }

  /** @param {Tool} tool */
  addTool(tool) {
    this.tools.push(tool);
  }

  /** @param {string} name */
  take(name) {
    if (this.#inHand) this.tool.reset?.();
    this.#inHand = this.tools.findIndex((tool) => tool.name === name);
    if (this.isPlaying) this.tool.update?.();
    byId("panel").replaceChildren();
    this.render();
  }

  /** Take a tool, and give one of its fields the keys before another is pressed. @param {string} name @param {string} id */
  typeInto(name, id) {
    this.take(name);
    this.#renderTools();
    const field = byId(id);
    field.focus();
    if (field instanceof HTMLInputElement) field.select();
  }

  /**
   * Ask a question. A refusal is shown, and gives undefined.
   * @template {Handler} Name @param {Name} name @param {ArgumentsOf<Name>} args
   */
  ask(name, ...args) {
    return this.#request(name, ...args).catch((error) => toast(error.message, "refusal"));
  }

  /** Send a command. A refusal is shown, and gives undefined. @param {Page.Command} command */
  act(command) {
    return this.attempt(command).catch((error) => toast(error.message, "refusal"));
  }

  /** As `act`, but a refusal is thrown, for a form to show. @param {Page.Command | string} command */
  attempt(command) {
    return this.#request("do", { action: command, floor: this.parts.floor?.name });
  }

  /**
   * Ask for the rest of a command in a form, and send it.
   * @template {keyof Page.Commands} Verb
   * @param {string} title
   * @param {Field<keyof Page.Commands[Verb] & string>[]} fields
   * @param {string} label Its button's.
   * @param {{action: Verb} & Partial<Page.Commands[Verb]>} known
   */
  commandForm(title, fields, label, known) {
    form(title, fields, label, (values) =>
      this.attempt(/** @type {Page.Command} */ ({ ...known, ...values })),
    );
  }

  /** Send a command with the typed die, and say whether it was done. @param {RollCommand} command */
  async roll(command) {
    try {
      await this.attemptRoll(command);
      return true;
    } catch (error) {
      toast(/** @type {Error} */ (error).message, "refusal");
      return false;
    }
  }

  /** As `roll`, but a refusal is thrown, for a form to show. @param {RollCommand} command */
  async attemptRoll(command) {
    const action = this.die.addTo(command);
    if (await this.#request("roll", { action, floor: this.parts.floor?.name })) this.die.clear();
  }

  /** Send what a gesture asks for, once. @template {Handler} Name @param {Name} name @param {ArgumentsOf<Name>} args */
  #request(name, ...args) {
    const last = this.#lastRequest;
    this.altitude.send(); // What follows a flight is done from its end.
    this.#lastRequest = null;
    if (REPEATABLE.includes(name)) return this.link.ask(name, ...args);
    noteTapActed();
    const [text, sentAt] = [JSON.stringify([name, args]), performance.now()];
    const isRepeat = last?.text === text && (!last.isAnswered || sentAt - last.sentAt < SAME_GESTURE_MS);
    const request = isRepeat
      ? last
      : { text, sentAt, answer: this.link.ask(name, ...args), isAnswered: false };
    request.answer.then(
      () => (request.isAnswered = true),
      () => (request.text = ""),
    );
    this.#lastRequest = request;
    return /** @type {Promise<Server.Answers[Name]>} */ (request.answer);
  }

  /** A question to ask over and over. Each answer redraws the page. @template {Handler} Name @param {Name} name */
  query(name) {
    return new LiveQuery(this.link, name, () => this.render());
  }

  /** A square as commands name it, with its floor where the seat knows one. @param {XY} square */
  place(square) {
    return (this.parts.floor ? `${this.parts.floor.name}/` : "") + squareName(square);
  }

  /**
   * Have the user choose a square.
   * @param {string} prompt
   * @returns {Promise<XY | null>}
   */
  pick(prompt) {
    this.#picked(null);
    noteTapActed();
    this.board.host.focus();
    return new Promise((resolve) => (this.#picking = { prompt, resolve }));
  }

  /** Stop asking for a square. */
  cancelPick() {
    this.#picked(null);
  }

  /** Bring the panel and the overlay up to date, once, before the next frame. */
  render() {
    this.board.redraw();
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      for (const render of this.renderHooks) render();
      if (this.isPlaying) this.#renderTools();
    });
  }

  #renderTools() {
    const tabs = this.tools.map((tool) => tab(tool, tool === this.tool, () => this.take(tool.name)));
    const cancel = button({ label: "Cancel", key: "Esc", run: () => this.#picked(null) });
    show(byId("where"), this.cursor && Math.min(...this.cursor) >= 0 && squareName(this.cursor));
    show(byId("rail"), tabs);
    show(byId("panel"), this.tool.panel());
    show(byId("prompt"), this.#picking && [el("span", {}, this.#picking.prompt), cancel]);
    this.board.host.classList.toggle("picking", Boolean(this.#picking));
  }

  /** @template {keyof Gestures} Name @param {Name} name @returns {Gestures[Name]} */
  #handler(name) {
    const tool = this.tool[name] ? this.tool : this.tools[0];
    const goesByFields = tool !== this.tools[0] && (name === "tap" || name === "grab");
    if (goesByFields && hasSlip(byId("panel"))) return undefined;
    return this.isPlaying ? tool[name] : undefined;
  }

  /** @param {XY | null} square */
  #picked(square) {
    this.#picking?.resolve(square);
    this.#picking = null;
    this.render();
  }

  /** @param {KeyboardEvent} event */
  #escape(event) {
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    if (this.#picking) this.#picked(null);
    else this.tool.reset?.();
    this.render();
  }

  /** @param {Pen} pen @param {Viewport} viewport */
  #overlay(pen, viewport) {
    if (!this.isPlaying) return;
    if (this.cursor && !this.tool.precise)
      outlineSquare(pen, viewport, this.cursor, 1, this.#picking ? "#f2b45c" : "#ffffff50");
    for (const tool of new Set([this.tool.alone ? this.tool : this.tools[0], this.tool])) {
      pen.save();
      tool.draw?.(pen, viewport);
      pen.restore();
    }
    this.altitude.draw(pen, viewport);
    for (const draw of this.overlays) draw(pen, viewport);
  }
}
