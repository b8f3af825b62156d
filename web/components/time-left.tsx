import { useEffect, useState } from "preact/hooks";

const HURRY_MS = 10_000;

/** The time left until a moment on the server's clock. With the `whole` of it, a bar runs down too. */
export function TimeLeft({ clock, until, whole }: { clock: { now(): number }; until: number; whole?: number }) {
  const [ticks, tick] = useState(0);
  const left = Math.max(0, until - clock.now());
  useEffect(() => {
    if (left === 0) return undefined;
    const timer = setTimeout(() => tick(ticks + 1), (left % 1000) + 10);
    return () => clearTimeout(timer);
  }, [left, ticks]);
  const seconds = Math.ceil(left / 1000);
  return (
    <span class={whole && left < Math.min(HURRY_MS, whole / 3) ? "time warning" : "time"} role="timer">
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
      {whole && <i key={until} style={{ scale: `${Math.min(1, (seconds * 1000) / whole)} 1` }} />}
    </span>
  );
}
