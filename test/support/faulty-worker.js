/** The built Worker, with one fault at a time, chosen by `/api/fault/NAME`. */
import routes, { TableObject as RealTable } from "./index.js";

export * from "./index.js";

let fault = "none";
let made = [];

export class TableObject extends RealTable {
  alarm() {
    if (fault !== "no-alarms") super.alarm();
  }

  create(info) {
    made.push(info);
    return super.create(fault === "no-pacing" ? { ...info, settings: { ...info.settings, paceMs: 0 } } : info);
  }

  webSocketMessage(socket, frame) {
    if (fault === "drops-sockets" && frame.includes('"move"')) socket.close(1011);
    else super.webSocketMessage(socket, frame);
  }
}

const page = (html) => new Response(html, { headers: { "content-type": "text/html" } });
const refusal = (status, code, message) => Response.json({ error: { code, message } }, { status });
const edited = async (answer, edit) => Response.json(edit(await (await answer()).json()));
const RECORD = /\/matches\/\d+$/;

/** For each fault: the paths that it spoils, and how. */
const FAULTS = {
  "later-protocol": [/\/health$/, () => Response.json({ ok: true, protocol: 2 })],
  "not-parlour": [/./, () => page("<title>For sale</title>")],
  "no-site": [/^\/(?!api)/, () => new Response(null, { status: 404 })],
  "no-script": [/^\/(?!api)/, () => page('<title>Parlour</title><script src="/gone.js"></script>')],
  "no-sockets": [/\/ws$/, () => new Response(null, { status: 403 })],
  "no-tables": [/\/tables$/, () => refusal(429, "rate_limited", "Too many\n\u001b[2J tables.")],
  "no-records": [RECORD, () => refusal(404, "not_found", "There is no such match.")],
  "short-records": [RECORD, (answer) => edited(answer, (record) => ({ ...record, events: record.events.slice(0, 1) }))],
};

export default {
  async fetch(request, env, ctx) {
    const { pathname } = new URL(request.url);
    if (pathname.startsWith("/api/fault/")) {
      const tables = made;
      [fault, made] = [pathname.split("/").at(-1), []];
      return Response.json(tables);
    }
    const answer = () =>
      pathname.startsWith("/api/") ? routes.fetch(request, env, ctx) : page("<title>Parlour</title>");
    const [paths, spoil] = FAULTS[fault] ?? [];
    return paths?.test(pathname) ? spoil(answer) : answer();
  },
};
