import { useEffect, useRef, useState } from "preact/hooks";
import { useEvents } from "../page/use-events.ts";

const IDLE_MS = 60_000;

/** Whether somebody seems to be looking: the page is visible, and has been touched within the last minute. */
export function useAttention(): boolean {
  const [isAttended, setAttended] = useState(!document.hidden);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  function stir() {
    setAttended(!document.hidden);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setAttended(false), IDLE_MS);
  }

  useEvents("pointermove pointerdown keydown wheel focus visibilitychange", stir);
  useEffect(() => {
    stir();
    return () => clearTimeout(timer.current);
  }, []);
  return isAttended;
}
