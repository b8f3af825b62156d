import { useEffect, useState } from "preact/hooks";
import { type Assessment, costliest, type Mistake } from "../../../engine/bots/verdict.ts";
import type { MatchRecord } from "../../../engine/protocol/schemas.ts";

export interface Analysis {
  stage: "unasked" | "running" | "done" | "failed";
  /** For each moment so far. */
  assessments: readonly Assessment[];
  /** Empty until it is done, since a later move may have cost more. */
  mistakes: readonly Mistake[];
  start(): void;
}

/** Analyses a record of this many moments in a Web Worker, which is loaded when asked for and goes with the page. */
export function useAnalysis(record: MatchRecord, moments: number): Analysis {
  const [stage, setStage] = useState<Analysis["stage"]>("unasked");
  const [assessments, setAssessments] = useState<Assessment[]>([]);
  const isRunning = stage === "running";

  useEffect(() => {
    if (!isRunning) return undefined;
    const worker = new Worker(new URL("./analysis-worker.ts", import.meta.url), { type: "module" });
    const received: Assessment[] = [];
    worker.onmessage = ({ data }) => {
      received.push(data);
      setAssessments([...received]);
      if (received.length === moments) setStage("done");
    };
    worker.onerror = () => setStage("failed");
    worker.postMessage(record);
    return () => worker.terminate();
  }, [isRunning]);

  return {
    stage,
    assessments,
    mistakes: stage === "done" ? costliest(assessments) : [],
    start: () => setStage("running"),
  };
}
