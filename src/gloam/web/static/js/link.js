/** The socket to the table. It keeps this seat's document, asks questions, and mends itself. */

const REVOKED = 4401;
const PING_MS = 15_000;
const PATIENCE_MS = 4_000;
const LONG_PATIENCE_MS = 30_000;

/** This seat's key, which every address that it fetches must hold. */
export const seatKey = () => location.pathname.split("/")[2];

export class Link {
  /** The document: named parts, each replaced whole when it changes. @type {Json} */
  parts = {};
  /** @type {"connecting" | "open" | "lost" | "revoked"} */
  status = "connecting";
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, {resolve(answer: any): void, reject(error: Error): void}>} */
  #asked = new Map();
  /** @type {Map<string, any[]>} */
  #families = new Map();
  /** @type {((changed: Set<string>) => void)[]} */
  #listeners = [];
  #lastId = 0;
  #failures = 0;
  #retry = 0;

  constructor() {
    this.#connect();
    setInterval(() => this.#check(), PING_MS);
    document.addEventListener("visibilitychange", () => this.#check());
    addEventListener("online", () => this.#check());
  }

  /**
   * Be told which families of parts changed, such as "light" for "light/7". "status" is the link's own.
   * @param {(changed: Set<string>) => void} listener
   */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** Every part of a family. The list is the same object until one of them changes. @param {string} family */
  all(family) {
    let members = this.#families.get(family);
    if (!members) {
      const keys = Object.keys(this.parts).filter((key) => key.startsWith(`${family}/`));
      this.#families.set(family, (members = keys.map((key) => this.parts[key])));
    }
    return members;
  }

  /** @param {string} question @param {Json} [args] @returns {Promise<any>} */
  ask(question, args = {}) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw new Error("Not connected to the table yet.");
      this.#asked.set(++this.#lastId, { resolve, reject });
      this.#socket.send(JSON.stringify({ id: this.#lastId, ask: question, args }));
    });
  }

  #connect() {
    clearTimeout(this.#retry);
    const socket = (this.#socket = new WebSocket(
      `ws://${location.host}/socket/${seatKey()}${location.search}`,
    ));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lose(code);
  }

  /** @param {Json} message */
  #receive(message) {
    if (!message.set) {
      const asked = this.#asked.get(message.id);
      this.#asked.delete(message.id);
      if (message.error) asked?.reject(new Error(message.error.message));
      else asked?.resolve(message.answer);
      return;
    }
    // A new socket's first message is the whole document.
    const dropped = this.status === "open" ? message.drop : [...Object.keys(this.parts), "status"];
    for (const key of dropped) delete this.parts[key];
    Object.assign(this.parts, message.set);
    [this.status, this.#failures] = ["open", 0];
    this.#tell([...dropped, ...Object.keys(message.set)]);
  }

  /** @param {string[]} keys */
  #tell(keys) {
    const changed = new Set(keys.map((key) => key.split("/")[0]));
    for (const family of changed) this.#families.delete(family);
    for (const listener of this.#listeners) listener(changed);
  }

  /** @param {number} [code] */
  #lose(code) {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    const lost = new Error("The connection dropped. See the log for whether that was done.");
    for (const { reject } of this.#asked.values()) reject(lost);
    this.#asked.clear();
    this.status = code === REVOKED ? "revoked" : "lost";
    if (code !== REVOKED) {
      this.#retry = setTimeout(() => this.#connect(), Math.min(200 * 2 ** this.#failures++, 2000));
    }
    this.#tell(["status"]);
  }

  /** A phone that slept may hold a socket that looks open and is dead. */
  #check() {
    if (document.hidden || this.status === "revoked" || this.#socket?.readyState === WebSocket.CLOSED) return;
    if (this.#socket?.readyState !== WebSocket.OPEN) return this.#lose();
    // A ping waits its turn behind this page's other questions, and one of those may be slow.
    const timer = setTimeout(() => this.#lose(), this.#asked.size ? LONG_PATIENCE_MS : PATIENCE_MS);
    const stop = () => clearTimeout(timer);
    this.ask("ping").then(stop, stop);
  }
}

/** A question asked over and over, as during a drag. One is in flight at a time, and the last one wins. */
export class Enquiry {
  /** @type {any} */
  answer = null;
  /** @type {string | null} */
  problem = null;
  /** @type {Json | null} */
  #wanted = null;
  #busy = false;
  #link;
  #question;
  #onAnswer;

  /** @param {Link} link @param {string} question @param {() => void} onAnswer */
  constructor(link, question, onAnswer) {
    this.#link = link;
    this.#question = question;
    this.#onAnswer = onAnswer;
  }

  /** @param {Json | null} args With null, the answer is forgotten. */
  async ask(args) {
    this.#wanted = args;
    if (!args) this.answer = this.problem = null;
    if (!args || this.#busy) return;
    this.#busy = true;
    const outcome = await this.#link.ask(this.#question, args).then(
      (answer) => ({ answer, problem: null }),
      (error) => ({ answer: null, problem: error.message }),
    );
    this.#busy = false;
    if (this.#wanted !== args) return void this.ask(this.#wanted);
    Object.assign(this, outcome);
    this.#onAnswer();
  }
}
