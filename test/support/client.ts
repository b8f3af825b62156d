import { randomUUID } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";
import { pick, seeded } from "../../engine/random.ts";

const PATIENCE_MS = 60_000;

/** A bare WebSocket client that keeps all that it is sent. It shares no code with the product's own. */
export class TestClient {
  /** Every message so far, parsed, and each one's text. */
  messages = [];
  frames = [];
  /** The latest state, and the whole log of its match. */
  state = null;
  log = [];
  #listeners = new Set();
  #closedWith = null;

  /** Connects as a watcher, and waits for the first state. */
  static async watch(table, options = {}) {
    const client = new TestClient(new WebSocket(table.socket, options));
    await once(client.socket, "open");
    await client.until(() => true);
    return client;
  }

  /** Connects and joins, with a new key unless `key` is one or is null. */
  static async join(table, name, { key = randomUUID(), legal = undefined, remember = undefined, ...options } = {}) {
    const client = await TestClient.watch(table, options);
    client.key = key;
    client.send({ type: "join", name, key: key ?? undefined, legal, remember });
    client.id = (await client.until((state) => state.you)).you.id;
    return client;
  }

  constructor(socket) {
    this.socket = socket;
    this.closed = new Promise((resolve) => {
      socket.on("close", (code) => {
        this.#closedWith = code;
        resolve(code);
      });
    });
    socket.on("error", () => {});
    socket.on("message", (data) => {
      const text = String(data);
      const message = text === "pong" ? { type: "pong" } : JSON.parse(text);
      this.frames.push(text);
      this.messages.push(message);
      if (message.type === "state") {
        this.state = message;
        if (message.match) this.log = [...this.log.slice(0, message.match.log.from), ...message.match.log.events];
      }
      for (const listener of [...this.#listeners]) listener(message);
    });
  }

  get states() {
    return this.messages.filter(({ type }) => type === "state");
  }

  get turn() {
    return this.state.match?.turn;
  }

  get onTurn() {
    return Boolean(this.turn) && this.turn.seat === this.state.you?.seat;
  }

  send(message) {
    this.socket.send(typeof message === "string" || message instanceof Uint8Array ? message : JSON.stringify(message));
  }

  /** Calls `listener` with each message from now on, and gives the function that stops it. */
  listen(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The next message that passes the test. */
  next(test) {
    const late = new Error(`No message came for ${test}`);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        if (this.#closedWith) late.message += `. The socket closed with ${this.#closedWith}`;
        late.message += `. The last was ${this.frames.at(-1)}`;
        reject(late);
      }, PATIENCE_MS).unref();
      const stop = this.listen((message) => {
        if (!test(message)) return;
        clearTimeout(timer);
        stop();
        resolve(message);
      });
    });
  }

  /** The latest state if it passes the test, or else the next that does. */
  async until(test) {
    return this.state && test(this.state)
      ? this.state
      : this.next((message) => message.type === "state" && test(message));
  }

  /** The first state, past or to come, with that match's result. */
  async result(number = 1) {
    const ended = (state) => state.match?.number === number && state.match.result;
    return this.states.find(ended) ?? this.until(ended);
  }

  /** Sends a message, and gives the `accepted` or `error` that answers it. */
  ask(message) {
    const answer = this.next(({ type }) => type === "accepted" || type === "error");
    this.send(message);
    return answer;
  }

  move(move = this.turn.legal[0]) {
    return this.ask({ type: "move", turn: this.turn.id, move });
  }

  /**
   * Waits until all that the table has sent so far has arrived, by asking something that it must refuse. That counts
   * towards the 100 messages in 10 s, so a whole match has room for only one a move.
   */
  async sync() {
    const answer = this.next(({ code }) => code === "bad_message");
    this.send({ type: "sync" });
    await answer;
    this.frames.splice(this.messages.indexOf(await answer), 1);
    this.messages.splice(this.messages.indexOf(await answer), 1);
  }

  /** Plays a seeded random move on each turn, up to match `last`. Gives the function that stops it. */
  autoplay(seed = 1, last = Infinity) {
    const random = seeded(seed);
    let answered = 0;
    const play = () => {
      const { turn } = this;
      if (!turn?.legal || turn.id === answered || this.state.match.number > last) return;
      answered = turn.id;
      this.send({ type: "move", turn: turn.id, move: pick(turn.legal, random) });
    };
    play();
    return this.listen(play);
  }

  close() {
    this.socket.close();
    return this.closed;
  }
}

/** A table of joined clients whose first match has begun, in seat order. */
export async function seated(server, game, count, settings = {}) {
  const table = await server.table(game, { minPlayers: count, ...settings });
  const clients = [];
  for (let n = 0; n < count; n++) clients.push(await TestClient.join(table, `Player ${n + 1}`));
  await Promise.all(clients.map((client) => client.until((state) => state.match)));
  return { table, players: clients.sort((a, b) => a.state.you.seat - b.state.you.seat) };
}
