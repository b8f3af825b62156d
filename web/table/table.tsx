import { useLayoutEffect, useRef } from "preact/hooks";
import type { Match } from "../../engine/protocol.ts";
import { MoveList } from "../match/move-list.tsx";
import { Picture } from "../match/picture.tsx";
import { Players } from "../match/players.tsx";
import { sceneOf } from "../match/scene.ts";
import { DialogButton } from "../page/dialog.tsx";
import { Frame } from "../page/frame.tsx";
import { Icon } from "../page/icon.tsx";
import { Announcer } from "./announcer.tsx";
import { type AtTable, ghostOf, playerOf } from "./at-table.ts";
import { SoundButton } from "./chime.tsx";
import { EarlierMatches } from "./earlier-matches.tsx";
import { Invitation } from "./invitation.tsx";
import { NextSteps, Resign } from "./next-steps.tsx";
import { Notices } from "./notices.tsx";
import { People } from "./people.tsx";
import { Status } from "./status.tsx";
import { TypedMove } from "./typed-move.tsx";
import { useWakeLock } from "./wake-lock.ts";

export function Table(at: AtTable) {
  const { state, side } = at;
  const { Board, HowToPlay, game } = side;
  const { match } = state;
  const { host } = at.sitting.visit.value;
  const player = playerOf(at);
  /** The table was made with bots that will start it within moments. */
  const isFleeting = useRef(host && at.bots.all.length > 0).current;
  useWakeLock(state.phase === "playing");
  useLayoutEffect(() => {
    if (player) scrollTo(0, 0);
  }, [match?.number]);

  const tools = (
    <>
      {HowToPlay && (
        <DialogButton
          class="plain"
          title={`How to play ${game.name}`}
          label={
            <>
              <Icon drawing="M12 2a10 10 0 1 0 .01 0M9.3 9a2.8 2.8 0 1 1 4 2.6Q12 12.3 12 13.5M12 17v.01" />
              How to play
            </>
          }
        >
          <HowToPlay />
        </DialogButton>
      )}
      <SoundButton turn={player?.mayMove ? match?.turn?.id : undefined} />
    </>
  );

  const invitation = (
    <section class="panel stack">
      <h2>Invite friends</h2>
      <Invitation table={state.table.id} />
    </section>
  );

  return (
    <Frame
      title={player?.mayMove ? `● Your turn · ${game.name}` : game.name}
      tools={tools}
      class={match ? "table" : `table room${isFleeting ? " arriving" : ""}`}
    >
      <h1 class="unseen">{game.name}</h1>
      <Notices {...at} />
      <Announcer {...at} />
      <div class="stage">
        {!match && <Picture side={side} />}
        <Status {...at} />
        {match && <Board key={match.number} {...sceneOf(match)} ghost={ghostOf(at)} player={player} />}
        {!player && <NextSteps {...at} />}
      </div>
      <div class="beside stack">
        {match && <MatchPanels {...at} match={match} />}
        {!match && host && invitation}
        <People {...at} />
        {!match && !host && invitation}
        <EarlierMatches {...at} />
      </div>
    </Frame>
  );
}

function MatchPanels({ match, ...at }: AtTable & { match: Match }) {
  const { state, side } = at;
  const you = state.you?.seat;
  const typist = playerOf(at, true);
  const away = state.people.filter(({ present }) => !present).map(({ id }) => id);
  return (
    <>
      <Players
        {...sceneOf(match)}
        side={side}
        you={you}
        onTurn={match.turn?.seat}
        winner={match.result?.winner}
        away={away}
      />
      <section class="panel stack">
        <h2>Moves</h2>
        <MoveList key={match.number} side={side} seats={match.seats} events={match.log.events} you={you} />
        {typist && (
          <div class="row typing">
            <TypedMove player={typist} example={side.exampleMove} />
            <Resign {...at} />
          </div>
        )}
      </section>
    </>
  );
}
