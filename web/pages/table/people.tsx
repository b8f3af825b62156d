import { LevelSelect } from "../../components/level-select.tsx";
import { NameField } from "../../components/name-field.tsx";
import { DialogButton } from "../../components/widgets.tsx";
import { playerOf, type TableContext } from "./context.ts";
import { Invitation } from "./invitation.tsx";

/** Who is here, with their standings, and the ways to bring in more. It folds away while you play. */
export function People(at: TableContext) {
  const { session, state, bots } = at;
  const { people, watchers, table, you, match } = state;
  const mayAddBot = (you || !table.listed) && bots.all.length < table.settings.maxPlayers;
  const emptySeats = match ? 0 : Math.max(0, table.settings.minPlayers - people.length);
  return (
    <details class="panel" open={!playerOf(at)}>
      <summary>At the table {watchers > 0 && <span class="quiet">{watchers} watching</span>}</summary>
      <div class="stack">
        <ul class="people" aria-label="People">
          {people
            .toSorted((a, b) => b.won - a.won)
            .map(({ id, name, present, played, won }) => {
              const bot = bots.all.find((each) => each.id === id);
              return (
                <li key={id}>
                  <span class="who">
                    <bdi>{name}</bdi>
                    {id === you?.id && <span class="quiet">you</span>}
                    {!present && <span class="tag">away</span>}
                  </span>
                  {bot && (
                    <button
                      type="button"
                      class="plain"
                      aria-label={`Send away ${name}`}
                      onClick={() => bots.sendAway(bot)}
                    >
                      Send away
                    </button>
                  )}
                  {played > 0 && (
                    <span class="quiet">
                      won {won} of {played}
                    </span>
                  )}
                </li>
              );
            })}
          {Array.from({ length: emptySeats }, (_, index) => (
            <li key={index} class="quiet">
              Empty seat
            </li>
          ))}
        </ul>
        <div class="row">
          {mayAddBot && (
            <>
              <button type="button" onClick={bots.add}>
                Add a bot
              </button>
              <LevelSelect />
            </>
          )}
          {match && (
            <DialogButton label="Invite" title="Invite friends">
              <Invitation table={table.id} />
            </DialogButton>
          )}
        </div>
        <NameField name={session.name} onChange={(name) => session.rename(name)} />
      </div>
    </details>
  );
}
