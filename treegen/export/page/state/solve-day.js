// A new day brings a new puzzle, so Solve puts away the game of an earlier one.
import { today } from "../game/game.js";
import { saved } from "./records.js";
import { hasNextRow, restart } from "./solve.js";

/** @import { Timeline } from "./timeline.js" */

const PAUSE_MS = 30 * 60 * 1000; // a game that goes on past midnight may pause for so long

/** Notes that the game on the board is today's. */
export function touchGame() {
  saved.set({ solveTouched: { day: today(), time: new Date().getTime() } });
}

/**
 * Clears an earlier day's rows, as a step that Undo can take back, and says whether it did.
 * @param {Timeline} timeline
 */
export function putAwayOldGame(timeline) {
  const isValid = (/** @type {{ time: unknown }} */ { time }) => Number.isFinite(time);
  const last = saved.get("solveTouched", isValid, null);
  const state = timeline.now;
  if (last ? last.day === today() : !state.rows.length) return false;
  if (last && hasNextRow(state) && new Date().getTime() - last.time < PAUSE_MS) return false;
  touchGame();
  // An earlier release noted no day, so its game counts as today's.
  if (!last || !(state.rows.length || state.draft.pattern)) return false;
  timeline.change(restart(state));
  return true;
}
