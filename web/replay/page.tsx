import { useEffect, useState } from "preact/hooks";
import { ApiError, readRecord } from "../../client/api.ts";
import { type Checked, refuse } from "../../engine/checked.ts";
import { type CheckedRecord, checkRecord } from "../../engine/table/check-record.ts";
import { DeadEnd } from "../page/dead-end.tsx";
import { Frame } from "../page/frame.tsx";
import { Replay } from "./replay.tsx";
import { loadRules } from "./rules.ts";

async function fetchMatch(id: string, number: string): Promise<Checked<CheckedRecord>> {
  if (!/^[1-9]\d{0,8}$/.test(number)) return refuse("A replay's address ends in the number of the match.");
  try {
    const [record, rules] = await Promise.all([readRecord(location.origin, id, Number(number)), loadRules()]);
    return checkRecord(record, rules);
  } catch (error) {
    return refuse(error instanceof ApiError ? error.message : "The page did not load in full. Try a reload.");
  }
}

/** A finished match of one of this server's tables. */
export function ReplayPage({ id, number }: { id: string; number: string }) {
  const [fetched, setFetched] = useState<{ path: string; match: Checked<CheckedRecord> }>();
  const path = `/t/${id}/${number}`;
  useEffect(() => {
    fetchMatch(id, number).then((match) => setFetched({ path, match }));
  }, [path]);

  const toTable = (kind: string) => (
    <a class={`button ${kind}`} href={`/t/${id}`}>
      Go to the table
    </a>
  );
  if (fetched?.path !== path) return <Frame title="Replay" />;
  if (fetched.match.ok) return <Replay key={path} match={fetched.match.value} path={path} tools={toTable("plain")} />;
  return (
    <DeadEnd title="No replay here" wayOn={toTable("primary")}>
      {fetched.match.error}
    </DeadEnd>
  );
}
