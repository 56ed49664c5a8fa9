// Reads rows from pasted text: a share grid with any chat around it, or lines such as CRANE bybbg.
import { InputError, LENGTH, WON } from "./game.js";
import { headingIn, readGrid, runsIn } from "./grid.js";
import { isSpelt, readPattern, spell, textOf } from "./spelling.js";

const CHAT_CODE = /:(?:large_)?(black|white|yellow|blue|purple|green|orange|red)_(?:\w+_)?square:/g;
const SQUARE_OF = {
  ...{ black: "⬛", white: "⬜", yellow: "🟨", blue: "🟦" },
  ...{ purple: "🟪", green: "🟩", orange: "🟧", red: "🟥" },
};
const ROW_NUMBER = /^\s*\d{1,2}(?:[.):]\s+(?=\S{2})|[.)]?\s*(?=\p{L}{2,}[\s:=]+\S))/u;

/**
 * { rows, isWholeGame }, where a row's word is null unless the text gives it. Throws an InputError
 * if a row is damaged or missing, since the rest would then be read wrongly.
 */
export function readRows(pasted) {
  const text = pasted
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(CHAT_CODE, (_, name) => SQUARE_OF[name])
    .replace(/>!|!</g, "||")
    .replaceAll("…", "...");
  const lines = text.split(/\r\n|[\r\n]/);
  const { rows, stated } = runsIn(text).length
    ? readGrid(lines, rowsAmongChat)
    : { rows: lines.flatMap(typedLine), stated: lines.map(headingIn).find(Boolean)?.rows };
  if (!rows.length) throw new InputError("Paste a share grid, or rows of colours.");
  if (rows.length > stated || (rows.length < stated && rows.at(-1).pattern === WON)) {
    throw new InputError(`The heading says ${stated} rows, but the grid has ${rows.length}.`);
  }
  return { rows, isWholeGame: Boolean(stated) };
}

/** Beside a grid, a bare word is chat, and so are a count and a rule of dashes. */
function rowsAmongChat(line) {
  try {
    const rows = typedLine(line);
    return rows[0]?.word || /[byg]/i.test(line) ? rows : [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

function typedLine(line) {
  if (headingIn(line)) return [];
  const rows = [];
  let word = null;
  const pieces = line.replaceAll("||", " ").replace(ROW_NUMBER, "").split(/[\s,;:]+/);
  for (const piece of pieces.flatMap(splitAtEquals).filter(Boolean)) {
    if (word && hasOwnLetters(word, piece)) {
      throw new InputError(`"${piece}" has the word's own letters for colours. Give B, Y and G.`);
    }
    const pattern = readPattern(piece);
    if (pattern) rows.push({ word, pattern });
    else if (word || !isSpelt(spell(piece))) throw unreadable(piece);
    word = pattern ? null : spell(piece);
  }
  if (word) throw unreadable(textOf(word));
  return rows;
}

/** An equation has an = of its own. */
function splitAtEquals(piece) {
  return isSpelt(spell(piece)) ? [piece] : piece.split(/=(?=[^=]*$)/);
}

/** Some solvers write a green as its letter. In BLAND=B.... it would pass for grey. */
function hasOwnLetters(word, piece) {
  const marks = piece.toLowerCase();
  const isOwn = [...word].every((letter, at) => [letter, ...".-_"].includes(marks[at]));
  return isOwn && /[._-]/.test(marks) && /(?![gy])\p{L}/u.test(marks);
}

function unreadable(piece) {
  const shown = [...piece].slice(0, 20).join("");
  return new InputError(`Cannot read "${shown}" as a row. Give ${LENGTH} colours for each word.`);
}
