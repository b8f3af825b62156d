import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { claimFolder, defaultDataFolder } from "../serve/data-folder.ts";
import { origins, tryListening } from "../serve/network.ts";
import { filled, port } from "./arguments.ts";
import { cannotListen, Failure, orFail } from "./failure.ts";
import { interruption } from "./interruption.ts";

interface Options {
  port: number;
  host: string;
  data?: string;
}

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("run the server and site on this machine")
    .option("--port <number>", "the port to listen on: 0 takes any free one", port, 8787)
    .option("--host <address>", "the address to listen on: 0.0.0.0 lets in other machines", filled, "127.0.0.1")
    .option("--data <folder>", `where tables are kept (default: ${defaultDataFolder(8787)}, by port)`, filled)
    .action(serve);
}

async function serve(options: Options): Promise<void> {
  const at = await tryListening(options.host, options.port).catch((error) => {
    throw cannotListen(error, options, "server");
  });
  const [own, ...others] = origins(at);
  // Nobody could find their table again at a port that was picked by chance.
  const lasting = options.port === 0 ? undefined : defaultDataFolder(options.port);
  const data = options.data === undefined ? lasting : resolve(options.data);
  if (data) orFail(await claimFolder(data, own));

  const { miniflareOptions, startServer } = await import("../serve/server.ts");
  // This runs from dist/client/.
  const dist = fileURLToPath(new URL(/* @vite-ignore */ "..", import.meta.url));
  const starting = startServer(miniflareOptions({ dist, host: at.address, port: at.port, data }));
  // Miniflare's own handlers would end the process at once, as a failure.
  process.removeAllListeners("SIGINT").removeAllListeners("SIGTERM");
  const interrupted = interruption();
  const server = await starting.catch((error: Error) => {
    throw new Failure(`The server did not start: ${error.message}`);
  });

  console.log(`Parlour is at ${own}`);
  for (const other of others) console.log(`From other machines: ${other}`);
  console.log(`Tables are kept ${data ? `in ${data}` : "until it stops"}. Ctrl-C stops it.`);
  await interrupted;
  await server.stop();
}
