// Turns a saved game of version 1 into the parts of version 2. Each view checks its own part.
import { game } from "../game/game.js";
import { NEW_SOLVE } from "./solve.js";

export function fromVersion1(old, wantsHardMode) {
  const record = old.version === 1 ? old : {};
  const playing = record.playing === "random" ? "random" : "daily";
  return {
    mode: modeOf(record[playing], wantsHardMode),
    playing,
    stats: record.stats,
    solve: historyOf(record.solve && { ...NEW_SOLVE, rows: record.solve }),
    daily: historyOf(roundOf(record.daily)),
    random: historyOf(roundOf(record.random)),
  };
}

function historyOf(now) {
  return now ? { past: [], now, future: [] } : null;
}

function roundOf(round) {
  if (!round) return null;
  const flags = { hard: round.hard === true, gaveUp: round.gaveUp === true };
  return { ...round, ...flags, lastDay: round.day, typed: "", hintedRow: null, showsHint: false };
}

/** Version 1 fixed a game's mode at its first guess, whatever the setting said later. */
function modeOf(round, wantsHardMode) {
  const { mode } = game.trees[0];
  const isUnderWay = round?.guesses?.length > 0 && round.guesses.at?.(-1) !== round.answer;
  const isHard = isUnderWay ? round.hard === true : wantsHardMode;
  return mode === "normal" && isHard ? "hard" : mode;
}
