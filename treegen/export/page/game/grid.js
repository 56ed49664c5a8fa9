// Finds one game's grid in a pasted message, by the same rules as lookup/pasted.py.
import { InputError, LENGTH, WON, game } from "./game.js";
import { colourFor, isSpelt, spell, textOf } from "./spelling.js";

/**
 * @typedef {{ word: string | null, pattern: string }} PastedRow
 * @typedef {(line: string) => PastedRow[]} TypedReader  it gives no rows for chat
 */

const SQUARE = `[${Object.keys(game.colourKeys)
  .filter((key) => key > "\x7f")
  .join("")}🟥🟡]`;
const RUN = new RegExp(`${SQUARE}(?: ${SQUARE}(?!${SQUARE}))+|${SQUARE}+`, "gu");
// A date can look like a score, so a heading needs a game's name or a puzzle's number before it.
const HEADING =
  /(?:(?:^|[^\w:/.,-])\d{1,6}(?:[,.'’\s]\d{3})*|dle)[^\w/:,]{1,4}([1-9]\d?|x)\/([1-9]\d?)\\?\*?(?![\w=:/*+-])/gi;
const SPEAKER = /^\[[^\]]{0,20}\d:\d\d[^\]]{0,20}\][^:]{1,40}: /;
const COUNT = /\d[\d,.]{0,9}(?: (?:words?|answers?|left|remain\w*|possib\w*|bits))+/gi;
const WRAPPING = /^[|*_~`"'“”()[\]<>:=,.;–→-]+|[|*_~`"'“”()[\]<>:=,.;–→-]{1,9}$/g;
/** @type {Record<string, string>} */
const MOTUS = { "🟥": "🟩", "🟡": "🟨", "🟦": "⬛" };

/**
 * The runs of squares in `line`. One square alone is an ornament.
 * @param {string} line
 */
export function runsIn(line) {
  const runs = (line.match(RUN) ?? []).map((run) => [...run.replaceAll(" ", "")]);
  return runs.filter((run) => run.length > 1);
}

/** @param {string} line */
export function headingIn(line) {
  const found = [...line.matchAll(HEADING)].find(([, score, limit]) => !(+score > +limit));
  return found && { rows: +found[1] || +found[2], end: found.index + found[0].length };
}

/**
 * The rows, and how many the heading states. Throws an InputError where it would have to guess.
 * @param {string[]} message  its lines
 * @param {TypedReader} typed
 */
export function readGrid(message, typed) {
  const texts = inUsualColours(oneGame(message));
  /** @type {string[][]} */
  const blocks = [[]];
  const chat = [];
  for (const whole of texts) {
    const text = whole.slice(headingIn(whole)?.end ?? SPEAKER.exec(whole)?.[0].length);
    if (mayBeRow(text) || typed(text).length) blocks[blocks.length - 1].push(text);
    else {
      chat.push(text);
      blocks.push([]);
    }
  }
  const lines = blocks
    .filter((block) => block.some((text) => typed(text).length) || !isAnotherGame(block))
    .flat()
    .map((text) => rowsIn(text, typed(text)));
  if (!lines.length) throw wrongWidth(runsIn(message.join("\n"))[0]);
  if (lines.filter((rows) => rows.length > 1 && !rows[1].word).length > 1) {
    throw new InputError("This grid has several boards. The page plays one.");
  }
  return {
    rows: withLoneWords(lines.flat(), chat),
    stated: texts.map(headingIn).find(Boolean)?.rows,
  };
}

/**
 * A game's part of a message starts at a heading, or at any text after its last row.
 * @param {string[]} texts
 */
function oneGame(texts) {
  /** @type {string[][]} */
  const parts = [[]];
  let [isOver, toCome] = [false, 0];
  for (const text of texts) {
    const [runs, heading] = [runsIn(text), headingIn(text)];
    if (heading || (isOver && text.trim() && !runs.length)) {
      parts.push([]);
      [isOver, toCome] = [false, heading?.rows ?? 0];
    }
    parts[parts.length - 1].push(text);
    if (hasWholeRow(text)) isOver = --toCome === 0 || /^([🟩🟧🟥])\1+$/u.test(runs.flat().join(""));
  }
  const grids = parts.filter((part) => runsIn(part.join("\n")).length);
  const named = grids.filter(([first]) => headingIn(first) && /wordle/i.test(first));
  const games = named.length ? named : grids.filter((part) => part.some(hasWholeRow));
  if (games.length > 1) {
    throw new InputError(`This holds ${games.length} games. Paste one game at a time.`);
  }
  if (grids.length > 1 && games.length) return games[0];
  return parts.slice(headingIn(grids[0][0]) ? parts.indexOf(grids[0]) : 0).flat();
}

/**
 * In the French games red is right, a yellow disc is elsewhere, and blue is absent.
 * @param {string[]} texts
 */
function inUsualColours(texts) {
  const used = texts.filter(hasWholeRow).flatMap(runsIn).flat().join("");
  const others = used.includes("🟦") ? /[^🟥🟡🟦🟨]/u : /[^🟥🟡]/u;
  if (others.test(used) || !/[🟥🟡]/u.test(used)) return texts;
  return texts.map((text) => Array.from(text, (each) => MOTUS[each] ?? each).join(""));
}

/** @type {(text: string) => boolean} */
const hasWholeRow = (text) => runsIn(text).some((run) => run.length % LENGTH === 0);

/**
 * A few squares among other words are chat.
 * @param {string} text
 */
function mayBeRow(text) {
  return runsIn(text).some((run) => run.length >= LENGTH - 1 || piecesBeside(text).every(wordIn));
}

/**
 * One line alone that is nearly a row is a damaged row.
 * @param {string[]} block
 */
function isAnotherGame(block) {
  if (block.some(hasWholeRow)) return false;
  return block.length !== 1 || runsIn(block[0]).every((run) => Math.abs(run.length - LENGTH) > 1);
}

/**
 * @param {string} text
 * @param {PastedRow[]} typed
 * @returns {PastedRow[]}
 */
function rowsIn(text, typed) {
  const patterns = runsIn(text).flatMap(patternsIn);
  if (!patterns.length || (typed.length && typed.every((row) => row.word))) return typed;
  const pieces = piecesBeside(text);
  let words = pieces.filter(wordIn);
  /** @param {string[]} some */
  const isEnough = (some) => some.length === 1 || some.length === patterns.length;
  if (isEnough(words.filter(isMarked))) words = words.filter(isMarked);
  else if (words.length < pieces.length || !isEnough(words)) {
    const [only, another] = pieces;
    const isMistyped =
      only &&
      !another &&
      isMarked(only) &&
      Math.abs(only.replace(WRAPPING, "").length - LENGTH) === 1;
    if ((words.length || isMistyped) && patterns.join() !== WON) {
      throw new InputError(
        "Cannot tell which word was played. Leave one beside each row, or none.",
      );
    }
    words = [];
  }
  return patterns.map((pattern, at) => ({ word: wordIn(words[at] ?? ""), pattern }));
}

/** @param {string[]} run */
function patternsIn(run) {
  if (run.length % LENGTH) throw wrongWidth(run);
  if (!run.every(colourFor)) {
    throw new InputError("Cannot tell what the colours mean. Give them as B, Y and G.");
  }
  return (
    run
      .map(colourFor)
      .join("")
      .match(new RegExp(`.{${LENGTH}}`, "g")) ?? []
  );
}

/**
 * Words on lines of their own belong to the rows, if there is one for each.
 * @param {PastedRow[]} rows
 * @param {string[]} chat
 */
function withLoneWords(rows, chat) {
  const listed = chat.map((text) =>
    text
      .replaceAll("||||", "|| ||")
      .split(/[\s,]+/)
      .filter(Boolean),
  );
  const lone = listed.filter((pieces) => pieces.every(wordIn)).flat();
  const marked = lone.filter(isMarked);
  const words = marked.length ? marked : lone;
  const hasWords = rows.some((row) => row.word);
  if (!hasWords && words.length === rows.length && (marked.length || rows.length > 2)) {
    return rows.map((row, at) => ({ ...row, word: wordIn(words[at]) }));
  }
  if (marked.length > 1 || (words.length && hasWords && rows.at(-1)?.pattern !== WON)) {
    const word = textOf(wordIn(words[0]));
    throw new InputError(
      `Cannot tell which row ${word} belongs to. Put each word beside its colours.`,
    );
  }
  return rows;
}

/**
 * What stands beside the squares and has letters, but for counts of the words left.
 * @param {string} text
 */
function piecesBeside(text) {
  const pieces = text.replace(RUN, " ").replace(COUNT, " ").replaceAll("||", "| |").split(/\s+/);
  return pieces.flatMap((piece) =>
    wordIn(piece) ? piece : piece.split(/\d+/).filter((part) => /\p{L}/u.test(part)),
  );
}

/**
 * @param {string} piece
 * @returns {string | null}
 */
function wordIn(piece) {
  const word = spell(piece.replace(WRAPPING, ""));
  return isSpelt(word) ? word : null;
}

/**
 * Capitals and spoiler bars set a played word apart from chat.
 * @param {string} piece
 */
function isMarked(piece) {
  return piece.includes("|") || (/\p{Lu}/u.test(piece) && !/\p{Ll}/u.test(piece));
}

/** @param {string[]} run */
function wrongWidth(run) {
  return new InputError(`A row has ${run.length} squares. Give ${LENGTH} colours in each row.`);
}
