import { Failure } from "./failure.ts";

/** Why a command can't listen at its `--host` and `--port`. `rival` is what has most likely taken the port. */
export function cannotListen({ code }: NodeJS.ErrnoException, at: { host: string; port: number }, rival: string) {
  return new Failure(
    code === "EADDRINUSE"
      ? `Port ${at.port} is taken. Stop the ${rival} that has it, or choose another with --port.`
      : `Can't listen on ${at.host}, port ${at.port} (${code}). Check --host and --port.`,
  );
}
