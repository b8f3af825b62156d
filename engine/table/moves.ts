import { draw, type Game, type Move, readMove } from "../game.ts";
import type { ErrorCode } from "../protocol.ts";
import { change, refusal, reply, type Step, tell } from "./effects.ts";
import { playMove } from "./match.ts";
import { paceEnd, personOf, playingSeatOf, running, seatOf, seatOnTurn, type Table } from "./table.ts";

/** Refuses a move for the first reason that applies, or else accepts it and plays or holds it. */
export function move(step: Step, id: string | null, turnId: number, text: string): void {
  const { table, now } = step;
  const { game } = table;
  const refuse = (code: ErrorCode, message: string) => reply(step, refusal(code, message, turnId));
  const accept = (made: Move) => reply(step, { type: "accepted", turn: turnId, move: game.writeMove(made) });

  const match = running(table);
  const seat = playingSeatOf(table, id);
  if (!match || seat === null || id === null) return refuse("not_playing", whyNotPlaying(table, id));
  const { turn, course } = match;
  if (turnId !== turn.id) return refuse("stale_turn", `That move is for turn ${turnId}, but this is turn ${turn.id}.`);
  if (seat !== seatOnTurn(table)) return refuse("not_your_turn", "It is not your turn.");

  const checked = readMove(game, course.position, text);
  if (turn.held) {
    return checked.ok && sameMove(game, course.position, checked.value, turn.held.move)
      ? accept(turn.held.move)
      : refuse("already_moved", `You have already played ${game.writeMove(turn.held.move)} this turn.`);
  }
  if (!checked.ok) return refuse("illegal_move", checked.error);

  accept(checked.value);
  const made = { move: checked.value, drew: draw(game, checked.value, step.random) };
  if (now >= paceEnd(table, turn)) return playMove(step, match, made, false);
  change(step, { match: { ...match, turn: { ...turn, held: made } } });
  tell(step, { person: id });
}

function whyNotPlaying(table: Table, id: string | null): string {
  if (!personOf(table, id)) return "You are watching. Join the table to play.";
  if (!running(table)) return "No match is running.";
  return seatOf(table, id) === null
    ? "You have no seat in this match. Wait for the next."
    : "You are out of this match.";
}

/** A game may have two ways to write one move, so moves are compared by what they lead to. */
function sameMove(game: Game, position: unknown, one: Move, other: Move): boolean {
  const outcome = (made: Move) => {
    const after = game.copy(position);
    game.play(after, made, 0);
    return JSON.stringify(game.view(after, game.turn(position)));
  };
  return one === other || outcome(one) === outcome(other);
}
