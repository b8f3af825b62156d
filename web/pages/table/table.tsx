import { useLayoutEffect, useRef } from "preact/hooks";
import type { Match } from "../../../engine/protocol/schemas.ts";
import { Frame } from "../../components/frame.tsx";
import { useWakeLock } from "../../components/hooks.ts";
import { MoveList } from "../../components/match/move-list.tsx";
import { Picture } from "../../components/match/picture.tsx";
import { Players } from "../../components/match/players.tsx";
import { durationInWords } from "../../components/match/words.ts";
import { DialogButton, Icon } from "../../components/widgets.tsx";
import { snapshotOf } from "../../games/ui.ts";
import { SoundButton } from "./chime.tsx";
import { playerOf, previewOf, type TableContext } from "./context.ts";
import { EarlierMatches } from "./earlier-matches.tsx";
import { NextSteps, Resign } from "./next-steps.tsx";
import { Notices } from "./notices.tsx";
import { Invitation, People } from "./people.tsx";
import { HeardReactions, ReactionButtons, ReactionOf } from "./reactions.tsx";
import { Announcer, Status } from "./status.tsx";
import { TypedMove } from "./typed-move.tsx";

export function Table(at: TableContext) {
  const { state, ui } = at;
  const { Board, HowToPlay, game } = ui;
  const { match } = state;
  const host = at.session.isHost;
  const player = playerOf(at);
  /** The table was made with bots that will start it within moments. */
  const startsAtOnce = useRef(host && at.session.bots.all.length > 0).current;
  useWakeLock(state.phase === "playing");
  useLayoutEffect(() => {
    if (player && !document.activeElement?.matches("input")) scrollTo(0, 0);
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
          <ClockAndKeys {...at} />
        </DialogButton>
      )}
      <SoundButton turn={player?.mayMove ? match?.turn?.id : undefined} />
    </>
  );

  const invitation = !state.series && (
    <section class="panel stack">
      <h2>Invite friends</h2>
      <Invitation table={state.table.id} />
    </section>
  );

  return (
    <Frame
      title={player?.mayMove ? `● Your turn · ${game.name}` : game.name}
      tools={tools}
      class={match ? "table" : `table room${startsAtOnce ? " arriving" : ""}`}
    >
      <h1 class="unseen">{game.name}</h1>
      <Notices {...at} />
      <Announcer {...at} />
      <HeardReactions {...at} />
      <div class="stage">
        {!match && <Picture ui={ui} />}
        <Status {...at} />
        {match && <Board key={match.number} {...snapshotOf(match)} preview={previewOf(at)} player={player} />}
        {!player && <NextSteps {...at} />}
      </div>
      <div class="beside stack">
        {match && <MatchPanels {...at} match={match} />}
        {!match && host && invitation}
        <People {...at} />
        {!match && state.people.length > 1 && <ReactionButtons {...at} />}
        {!match && !host && invitation}
        <EarlierMatches {...at} />
      </div>
    </Frame>
  );
}

function MatchPanels({ match, ...at }: TableContext & { match: Match }) {
  const { state, ui } = at;
  const you = state.you?.seat;
  const typist = playerOf(at, true);
  const away = state.people.filter(({ present }) => !present).map(({ id }) => id);
  return (
    <>
      <Players
        {...snapshotOf(match)}
        ui={ui}
        you={you}
        onTurn={match.turn?.seat}
        winner={match.result?.winner}
        away={away}
        beside={(id) => <ReactionOf session={at.session} id={id} />}
      />
      <ReactionButtons {...at} />
      <section class="panel stack">
        <h2>Moves</h2>
        <MoveList key={match.number} ui={ui} seats={match.seats} events={match.log.events} you={you} />
        {typist && (
          <div class="row typing">
            <TypedMove player={typist} example={ui.exampleMove} />
            <Resign {...at} />
          </div>
        )}
      </section>
    </>
  );
}

const ClockAndKeys = ({ state, ui }: TableContext) => (
  <section class="clock-and-keys">
    <h3>The clock</h3>
    <p>
      You have {durationInWords(state.table.settings.turnMs)} for each move, and then a random one is played for you. If
      you leave your last three moves to the clock, you sit out the next match.
    </p>
    <h3>Keys</h3>
    <p>
      Tab and the arrows reach the board, and Enter chooses. {ui.keys} Or just type a move
      {ui.exampleMove && `, such as “${ui.exampleMove}”,`} and press Enter.
    </p>
  </section>
);
