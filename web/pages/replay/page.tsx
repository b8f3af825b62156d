import { useEffect, useState } from "preact/hooks";
import { readRecord } from "../../../client/api.ts";
import { readParsedRecord } from "../../../client/record-file.ts";
import { type Checked, refuse } from "../../../engine/checked.ts";
import type { CheckedRecord } from "../../../engine/match/check-record.ts";
import { ErrorPage, Frame } from "../../components/frame.tsx";
import { Replay } from "./replay.tsx";

async function fetchMatch(id: string, number: string): Promise<Checked<CheckedRecord, string>> {
  if (!/^[1-9]\d{0,8}$/.test(number)) return refuse("A replay's address ends in the number of the match.");
  return readRecord(location.origin, id, Number(number)).then(readParsedRecord, (error) => refuse(error.message));
}

/** A finished match of one of this server's tables. */
export function ReplayPage({ id, number }: { id: string; number: string }) {
  const [fetched, setFetched] = useState<{ path: string; match: Checked<CheckedRecord, string> }>();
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
    <ErrorPage title="No replay here" action={toTable("primary")}>
      {fetched.match.error}
    </ErrorPage>
  );
}
