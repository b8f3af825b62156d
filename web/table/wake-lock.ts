import { useEffect } from "preact/hooks";

/** Keeps the screen awake while it is `wanted`. */
export function useWakeLock(wanted: boolean): void {
  useEffect(() => {
    if (wanted) return navigator.wakeLock ? holdLock() : playBlankVideo();
    return undefined;
  }, [wanted]);
}

/** The browser takes the lock back whenever the page is hidden, and may refuse it to save the battery. */
function holdLock(): () => void {
  let lock: Promise<WakeLockSentinel | null> | undefined;
  const take = () => {
    if (!document.hidden) lock = navigator.wakeLock.request().catch(() => null);
  };
  take();
  document.addEventListener("visibilitychange", take);
  return () => {
    document.removeEventListener("visibilitychange", take);
    lock?.then((held) => held?.release());
  };
}

/** Plain http has no wake lock, and the nearest thing to one is a video that is playing. */
function playBlankVideo(): () => void {
  const canvas = document.createElement("canvas");
  const video = document.createElement("video");
  Object.assign(video, { className: "unseen", ariaHidden: "true", muted: true, playsInline: true, autoplay: true });
  const pen = canvas.getContext("2d");
  video.srcObject = canvas.captureStream();
  pen?.fillRect(0, 0, 1, 1);
  document.body.append(video);
  return () => video.remove();
}
