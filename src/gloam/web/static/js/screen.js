/**
 * What the GM's page and a phone share: a link, a board, a rail of tools and the panel of the one in hand.
 */

import { Board } from "./board/board.js";
import { watchGestures } from "./board/gestures.js";
import { outlineSquare } from "./board/marks.js";
import { Link } from "./link.js";
import { button, el, part, show } from "./ui/dom.js";
import { toast } from "./ui/popups.js";
import { showStatus } from "./ui/status.js";
import { squareName } from "./ui/words.js";

export class TableScreen {
  link = new Link();
  /** @type {Tool[]} */
  tools = [];
  /** Other parts of the page, redrawn with the panel. @type {(() => void)[]} */
  renderers = [];
  /** The square under the mouse, or the keyboard's cursor. @type {XY | null} */
  cursor = null;
  #inHand = 0;
  /** @type {{prompt: string, resolve(square: XY | null): void} | null} */
  #picking = null;
  #frame = 0;

  /** @param {(link: Link, repaint: () => void) => import("./board/board.js").Painter} makePainter */
  constructor(makePainter) {
    this.painter = makePainter(this.link, () => this.board.repaint());
    this.board = new Board(part("board"), this.painter, (pen, view) => this.#overlay(pen, view));
    watchGestures(this.board, {
      grab: (from) => (this.#picking ? undefined : this.#handler("grab")?.(from)),
      tap: (at) => (this.#picking ? this.#picked(at.square) : this.#handler("tap")?.(at)),
      menu: (at) => this.#handler("menu")?.(at),
      hover: (at) => {
        if (String(at?.square ?? null) !== String(this.cursor)) this.render();
        this.cursor = at?.square ?? null;
        this.#handler("hover")?.(at);
      },
    });
    addEventListener("keydown", (event) => event.key === "Escape" && this.#escape(event));
    this.link.listen((changed) => {
      showStatus(this.link);
      if (this.painter.isStale(changed)) this.board.repaint();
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
    part("panel").replaceChildren();
    this.render();
  }

  /**
   * Ask a question. A refusal is shown, and gives undefined.
   * @param {string} question
   * @param {Json} [args]
   */
  ask(question, args) {
    return this.link.ask(question, args).catch((error) => toast(error.message, "refusal"));
  }

  /**
   * Send a command.
   * @param {Json | string} action
   * @returns {Promise<GameEvent[] | undefined>}
   */
  act(action) {
    return this.ask("do", { action });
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
    this.board.host.focus();
    return new Promise((resolve) => (this.#picking = { prompt, resolve }));
  }

  /** Bring the panel and the overlay up to date, once, before the next frame. */
  render() {
    this.board.redraw();
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      for (const render of this.renderers) render();
      if (this.isPlaying) this.#renderTools();
    });
  }

  #renderTools() {
    const tab = (/** @type {Tool} */ tool) =>
      button(
        { label: tool.name, icon: tool.icon, key: tool.key, run: () => this.take(tool.name) },
        { "aria-pressed": String(tool === this.tool) },
      );
    const cancel = button({ label: "Cancel", key: "Esc", run: () => this.#picked(null) });
    show(part("where"), this.cursor && Math.min(...this.cursor) >= 0 && squareName(this.cursor));
    show(part("rail"), this.tools.map(tab));
    show(part("panel"), this.tool.panel());
    show(part("prompt"), this.#picking && [el("span", {}, this.#picking.prompt), cancel]);
    this.board.host.classList.toggle("picking", Boolean(this.#picking));
  }

  /** @template {keyof Gestures} Name @param {Name} name @returns {Gestures[Name]} */
  #handler(name) {
    const tool = this.tool[name] ? this.tool : this.tools[0];
    return this.isPlaying ? /** @type {any} */ (tool[name])?.bind(tool) : undefined;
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

  /** @param {Pen} pen @param {View} view */
  #overlay(pen, view) {
    if (!this.isPlaying) return;
    if (this.cursor && !this.tool.precise)
      outlineSquare(pen, view, this.cursor, 1, this.#picking ? "#f2b45c" : "#ffffff50");
    for (const tool of new Set([this.tool.alone ? this.tool : this.tools[0], this.tool])) {
      pen.save();
      tool.draw?.(pen, view);
      pen.restore();
    }
  }
}
