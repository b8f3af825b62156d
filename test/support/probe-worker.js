/**
 * The built Worker with instruments on its tables, to run in workerd. It counts what is billed, and on request
 * gives the tables a made-up clock and alarms, seeded chance, a rebuild before every event, or a fault.
 */
import { DurableObject } from "cloudflare:workers";
import routes, { LobbyObject as RealLobby, TableObject as RealTable } from "./index.js";

const knobs = { now: null, seed: null, rebuild: false, failWrites: false, lobby: "up" };
/** By object. Held here, these outlast hibernation. */
const meters = new Map();
const madeUpAlarms = new Map();
const lobbyMeter = { requests: 0, rows: 0 };

const realNow = Date.now;
Date.now = () => knobs.now ?? realNow();

const realRandom = crypto.getRandomValues.bind(crypto);
crypto.getRandomValues = (array) => {
  if (knobs.seed === null) return realRandom(array);
  for (let n = 0; n < array.length; n++) {
    knobs.seed = (Math.imul(knobs.seed, 1664525) + 1013904223) >>> 0;
    array[n] = knobs.seed >>> 8;
  }
  return array;
};

function meterRows({ sql }, meter) {
  const exec = sql.exec.bind(sql);
  sql.exec = (query, ...values) => {
    if (knobs.failWrites && query.includes("UPDATE current")) throw new Error("The disk is on fire.");
    const cursor = exec(query, ...values);
    meter.rows += cursor.rowsWritten;
    return cursor;
  };
}

function meterAlarms(storage, meter, id) {
  for (const [name, madeUp] of [
    ["getAlarm", () => madeUpAlarms.get(id) ?? null],
    ["setAlarm", (time) => madeUpAlarms.set(id, time)],
    ["deleteAlarm", () => madeUpAlarms.delete(id)],
  ]) {
    const real = storage[name].bind(storage);
    storage[name] = async (...args) => {
      if (name !== "getAlarm") meter.rows++;
      return (knobs.now === null ? real : madeUp)(...args);
    };
  }
}

export class TableObject extends DurableObject {
  #real;
  #ready;
  #meter;

  constructor(ctx, env) {
    super(ctx, env);
    const id = String(ctx.id);
    if (!meters.has(id)) meters.set(id, { rows: 0, alarms: 0, messages: 0, calls: 0, wakes: 0 });
    this.#meter = meters.get(id);
    this.#meter.wakes++;
    meterRows(ctx.storage, this.#meter);
    meterAlarms(ctx.storage, this.#meter, id);
    const block = ctx.blockConcurrencyWhile.bind(ctx);
    ctx.blockConcurrencyWhile = (work) => {
      this.#ready = block(work);
      return this.#ready;
    };
    this.#real = new RealTable(ctx, env);
  }

  async #pass(counted, method, ...args) {
    if (counted) this.#meter[counted]++;
    if (knobs.rebuild) await this.rebuild();
    return this.#real[method](...args);
  }

  async rebuild() {
    this.#real = new RealTable(this.ctx, this.env);
    await this.#ready;
  }

  create(...args) {
    return this.#pass("calls", "create", ...args);
  }
  state(...args) {
    return this.#pass("calls", "state", ...args);
  }
  matches(...args) {
    return this.#pass("calls", "matches", ...args);
  }
  record(...args) {
    return this.#pass("calls", "record", ...args);
  }
  fetch(...args) {
    return this.#pass("calls", "fetch", ...args);
  }
  webSocketMessage(...args) {
    return this.#pass("messages", "webSocketMessage", ...args);
  }
  webSocketClose(...args) {
    return this.#pass(null, "webSocketClose", ...args);
  }
  webSocketError(...args) {
    return this.#pass(null, "webSocketError", ...args);
  }
  alarm() {
    return this.#pass("alarms", "alarm");
  }

  /** Rings the made-up alarm as the platform would: a fresh object can read it, and then it is spent. */
  async ring() {
    if (knobs.rebuild) await this.rebuild();
    this.loseAlarm();
    this.#meter.alarms++;
    this.#real.alarm();
  }

  loseAlarm() {
    madeUpAlarms.delete(String(this.ctx.id));
  }

  setAlarm(time) {
    madeUpAlarms.set(String(this.ctx.id), time);
  }

  alarmTime() {
    return this.ctx.storage.getAlarm();
  }

  sql(query, ...values) {
    return this.ctx.storage.sql.exec(query, ...values).toArray();
  }
}

export class LobbyObject extends RealLobby {
  sql(query, ...values) {
    return this.ctx.storage.sql.exec(query, ...values).toArray();
  }

  /** Leaves memory. The call fails, and the next finds a new object. */
  evict() {
    return this.ctx.storage.sync().then(() => this.ctx.abort());
  }

  constructor(ctx, env) {
    super(ctx, env);
    meterRows(ctx.storage, lobbyMeter);
  }

  hear(listing) {
    lobbyMeter.requests++;
    if (knobs.lobby === "failing") throw new Error("The lobby is down.");
    return knobs.lobby === "hanging" ? scheduler.wait(600_000) : super.hear(listing);
  }
}

async function probe({ set, table, lobby, method, args }, env) {
  if (set) return Object.assign(knobs, set);
  if (lobby)
    return env.LOBBIES.getByName(lobby)
      [method](...args)
      .catch(() => null);
  if (!table) return lobbyMeter;
  if (method === "meter") return meters.get(String(env.TABLES.idFromName(table)));
  return env.TABLES.getByName(table)[method](...args);
}

export default {
  async fetch(request, env, ctx) {
    if (new URL(request.url).pathname !== "/api/probe") return routes.fetch(request, env, ctx);
    return Response.json((await probe(await request.json(), env)) ?? null);
  },
};
