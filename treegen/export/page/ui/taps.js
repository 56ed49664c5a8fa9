// Makes a double tap count as one. Its second half would land on whatever the first half put there.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 24;

let last = null;

/** Tiles, keys, Undo and Redo are meant to be tapped in quick runs, and have `data-repeats`. */
export function ignoreDoubleTaps() {
  addEventListener("click", onClick, { capture: true });
}

function onClick(event) {
  const isByKey = event.detail === 0;
  if (isByKey || event.target.closest("input, textarea, label")) return;
  const tap = {
    time: event.timeStamp,
    x: event.clientX,
    y: event.clientY,
    repeats: event.target.closest("[data-repeats]") !== null,
  };
  const isSecondHalf =
    last !== null &&
    tap.time - last.time < DOUBLE_TAP_MS &&
    Math.hypot(tap.x - last.x, tap.y - last.y) < DOUBLE_TAP_PX;
  if (isSecondHalf && !(last.repeats && tap.repeats)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = tap;
  }
}
