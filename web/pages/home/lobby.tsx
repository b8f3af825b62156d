import "./lobby.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { listTables } from "../../../client/api.ts";
import type { ListedTable } from "../../../engine/protocol/schemas.ts";
import { useAttention } from "../../components/hooks.ts";
import { counted } from "../../components/match/words.ts";
import type { GameUi } from "../../games/ui.ts";
import { updateVisit, visitTo } from "../../storage.ts";
import { LiveBoard } from "./live-board.tsx";

const REFRESH_MS = 10_000;
const MOST_SHOWN = 6;

/** The listed tables, kept fresh only while somebody is looking. */
function useTables(isAttended: boolean): { tables?: ListedTable[]; fault?: string } {
  const [answer, setAnswer] = useState({});
  useLayoutEffect(() => {
    if (!isAttended) return undefined;
    const refresh = () =>
      listTables(location.origin).then(
        (tables) => setAnswer({ tables }),
        ({ message }: Error) => setAnswer({ fault: message }),
      );
    refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    return () => clearInterval(timer);
  }, [isAttended]);
  return answer;
}

export function Lobby({ uis }: { uis: GameUi[] }) {
  const isAttended = useAttention();
  const { tables, fault } = useTables(isAttended);
  const known = (tables ?? []).flatMap((table) =>
    uis.filter(({ game }) => game.id === table.game).map((ui) => ({ ...table, ui })),
  );
  const open = known.filter(({ phase }) => phase !== "playing");
  const live = known.filter(({ phase }) => phase === "playing");

  const list = (title: string, shown: typeof known, role: "play" | "watch", none: string) => (
    <section aria-label={title}>
      <h2>{title}</h2>
      <ul>
        {shown.slice(0, MOST_SHOWN).map(({ id, ui, phase, people, watchers }) => (
          <li key={id}>
            <a href={`/t/${id}`} onClick={() => role === "play" && updateVisit(visitTo(id), { role })}>
              <b>{ui.game.name}</b>
              <span class="quiet">
                {counted(people, "player")}
                {watchers > 0 && `, ${watchers} watching`}
                {phase === "countdown" && ", starting soon"}
              </span>
              {role === "play" ? "Join" : "Watch"}
            </a>
          </li>
        ))}
      </ul>
      {shown.length === 0 && <p class="quiet">{fault ?? (tables ? none : "Looking…")}</p>}
    </section>
  );

  return (
    <div class="lobby">
      <div class="lists">
        {list("Open tables", open, "play", "Nobody is waiting just now. “Play anyone” opens a table.")}
        {list("Live matches", live, "watch", "No public match is under way.")}
      </div>
      {live[0] && <LiveBoard key={live[0].id} table={live[0].id} ui={live[0].ui} isAttended={isAttended} />}
    </div>
  );
}
