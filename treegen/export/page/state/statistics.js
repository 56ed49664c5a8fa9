// The record of the rounds that have ended. `wins` counts the games won in 1, 2, 3... guesses.
import { LIMIT } from "../game/game.js";
import { saved } from "./records.js";
import { hasWon } from "./round.js";
import { isCount, isListOf } from "./storage.js";

export function statistics() {
  const isValid = ({ wins, lost, streak, longestStreak }) =>
    isListOf(wins, isCount) && [lost, streak, longestStreak].every(isCount);
  const stats = saved.get("stats", isValid, { wins: [], lost: 0, streak: 0, longestStreak: 0 });
  return { ...stats, wins: Array.from({ length: LIMIT }, (_, index) => stats.wins[index] ?? 0) };
}

export function statisticsWith(round) {
  const stats = statistics();
  if (hasWon(round)) stats.wins[round.guesses.length - 1]++;
  else stats.lost++;
  stats.streak = hasWon(round) ? stats.streak + 1 : 0;
  stats.longestStreak = Math.max(stats.longestStreak, stats.streak);
  return stats;
}
