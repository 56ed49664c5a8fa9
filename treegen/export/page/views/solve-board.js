// The rows of the Solve view, and the buttons and keyboard below them.
import { WON } from "../game/game.js";
import { claimsWin, isWon } from "../game/rules.js";
import { lengthOf, textOf } from "../game/spelling.js";
import { wordsLeft } from "../game/splitting.js";
import { moveAfter, treeFor } from "../game/trees.js";
import { hidesWords } from "../state/hints.js";
import { draftWord, hasNextRow } from "../state/solve.js";
import { byId, element, icon, patch, setEnabled } from "../ui/dom.js";
import { colourKeyboard } from "../ui/keyboard.js";
import { boardHeight, tappableRow, tileRow } from "../ui/widgets.js";

let rowsDrawn = 0;

export function drawBoard(scene, actions) {
  const { state, advice, offers } = scene;
  const lines = state.rows.map((row, index) => rowLine(state, index, row, actions));
  const isStuck = advice === null && !state.editing;
  if (state.pasted.length) lines.push(...pastedLines(state));
  else if (hasNextRow(state) && (!isStuck || state.draft.word))
    lines.push(...draftLines(scene, actions));
  const showsKeyboard = state.editing?.byTouch === true;
  // Empty rows give way to whatever needs the room.
  if (!showsKeyboard && !offers.length && !isStuck) {
    while (lines.length < boardHeight(0)) lines.push(line("", tileRow({})));
  }
  patch(byId("solve-board"), lines);
  drawControls(state, isStuck, showsKeyboard);
  const isNewRow = state.rows.length !== rowsDrawn && advice !== undefined;
  if (isNewRow) rowsDrawn = state.rows.length;
  if (showsKeyboard || isNewRow) {
    const row = byId("solve-board").querySelector(showsKeyboard ? ".editing" : ".current");
    row?.scrollIntoView({ block: "nearest" });
  }
}

function line(kind, ...children) {
  return element("div", { class: `line ${kind}` }, ...children);
}

function editingLine({ letters }, pattern) {
  const tiles = tileRow({ word: letters, pattern: pattern ?? "" });
  tiles.children[lengthOf(letters)]?.setAttribute("data-cursor", "true");
  return line("editing", tiles);
}

function rowLine(state, index, { word, pattern, keys }, actions) {
  if (state.editing?.row === index) return editingLine(state.editing, pattern);
  const onTap = (place) => actions.tapTile(index, place);
  const cursor = keys ? lengthOf(keys) : null;
  const tiles = tappableRow({ word, pattern }, `solve-tile-${index}`, onTap, cursor);
  const pencil = {
    id: `solve-word-${index}`,
    class: "icon-button",
    title: "I played another word",
    "aria-label": `Change the word in row ${index + 1}`,
    onclick: () => actions.edit(index),
  };
  const kind = index === state.rows.length ? "current" : "";
  const group = line(kind, tiles, element("button", pencil, icon("pencil")));
  group.setAttribute("role", "group");
  group.setAttribute("aria-label", `Row ${index + 1}`);
  return group;
}

function pastedLines({ rows, pasted, editing }) {
  const waiting = ({ word, pattern }) => line("", tileRow({ word: word ?? "", pattern }));
  if (editing?.row !== rows.length) return pasted.map(waiting);
  return [editingLine(editing, pasted[0].pattern), ...pasted.slice(1).map(waiting)];
}

/** The next row, and under it the tree's reply to its colours as they stand. */
function draftLines({ state, suggested, mode }, actions) {
  const row = { ...state.draft, word: draftWord(state, suggested) ?? "" };
  const lines = [rowLine(state, state.rows.length, row, actions)];
  const rows = [...state.rows, row];
  const isSettled = row.word && row.pattern && row.pattern !== WON && !row.keys && !state.editing;
  const reply = isSettled && hasNextRow({ rows }) && moveAfter(treeFor(mode, rows[0].word), rows);
  // At the last guess the advice may leave the tree.
  if (!reply || hidesWords() || !hasNextRow({ rows: [...rows, row] })) return lines;
  const button = { id: "solve-preview", "aria-label": `Go on to ${textOf(reply.word)}` };
  const preview = element(
    "button",
    { ...button, onclick: actions.enter },
    tileRow({ word: reply.word }),
  );
  return [...lines, line("", preview)];
}

function drawControls(state, isStuck, showsKeyboard) {
  const { rows, draft } = state;
  const hasEnded = !hasNextRow(state) || isStuck;
  const hadFocus = byId("solve-controls").contains(document.activeElement);
  byId("solve-typing").hidden = !showsKeyboard;
  byId("solve-going").hidden = showsKeyboard || hasEnded;
  byId("solve-ended").hidden = showsKeyboard || !hasEnded;
  byId("solve-tools").hidden = showsKeyboard;
  const isWrong = hasEnded && (claimsWin(rows) ? !isWon(rows) : !wordsLeft(rows).length);
  byId("solve-review").hidden = byId("solve-new").hidden = !hasEnded || isWrong;
  byId("solve-mend").hidden = !isWrong;
  setEnabled("solve-next", draft.pattern !== null || state.editing !== null);
  if (showsKeyboard) colourKeyboard(byId("solve-keyboard"), rows);
  if (hadFocus && document.activeElement.closest("[hidden]")) byId("solve").focus();
}
