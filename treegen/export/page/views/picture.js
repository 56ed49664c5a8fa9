// The dialog that shows the rows read from a picture, for the player to confirm or mend.
import { InputError, LENGTH, LIMIT } from "../game/game.js";
import { claimsWin, cycled } from "../game/rules.js";
import { isSpelt, spell } from "../game/spelling.js";
import { wordle } from "../library/wordle.js";
import { closeDialogs } from "../ui/dialogs.js";
import { byId, element, fill, icon } from "../ui/dom.js";
import { pixelsOf } from "../ui/pictures.js";
import { tappableRow } from "../ui/widgets.js";

/** @import { Row } from "../advice/types.js" */

/** @type {(Row & { sure: boolean })[]} */
let rows = [];
let latest = 0;

/** @type {(name: string) => any} */
const part = (name) => byId(`picture-${name}`);

/**
 * @param {Blob} file
 * @param {(rows: Row[]) => void} use  is called if the player confirms
 */
export async function showPicture(file, use) {
  const turn = ++latest;
  closeDialogs();
  show([], "Reading…");
  part("dialog").showModal();
  part("form").onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (fill(part("problem"), problemWith(rows)).textContent) return;
    part("dialog").close();
    use(rows.map(({ word, pattern }) => ({ word, pattern })));
  };
  part("dialog").ariaBusy = true;
  const canvas = element("canvas", { role: "img", "aria-label": "Your picture" });
  try {
    const pixels = await pixelsOf(file, canvas);
    if (turn !== latest) return;
    const seen = wordle.readScreenshot(pixels);
    if (!seen) {
      throw new InputError(
        `No played rows of ${LENGTH} letters, A to Z, were found. ` +
          "Use a screenshot of the board with nothing over it.",
      );
    }
    const read = seen.map(({ word, colours, sure }) => {
      return { word: isSpelt(word) ? word : "", pattern: colours, sure };
    });
    show(read, "Tap a tile to change its colour, or retype a word.", canvas);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (turn === latest) show([], error.message);
  } finally {
    part("dialog").ariaBusy = false;
  }
}

/**
 * @param {typeof rows} read
 * @param {string} status
 * @param {HTMLElement} [canvas]
 */
function show(read, status, canvas) {
  rows = read;
  fill(part("status"), status);
  fill(part("copy"), canvas);
  drawRows();
}

function drawRows() {
  fill(part("rows"), rows.map(rowLine));
  fill(part("problem"));
  part("actions").hidden = !rows.length;
}

/**
 * @param {(typeof rows)[number]} row
 * @param {number} index
 */
function rowLine(row, index) {
  const name = `row ${index + 1}`;
  const tiles = element("span");
  const drawTiles = () => fill(tiles, tappableRow(row, `picture-tile-${index}`, cycle));
  /** @param {number} place */
  const cycle = (place) => {
    row.pattern = cycled(row.pattern, place);
    drawTiles();
  };
  const field = element("input", {
    value: row.word,
    "aria-label": `The word in ${name}`,
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    oninput: () => {
      row.word = spell(field.value);
      drawTiles();
    },
  });
  const remove = () => {
    rows.splice(index, 1);
    drawRows();
  };
  const cross = { type: "button", class: "icon-button", "aria-label": `Remove ${name}` };
  return element(
    "li",
    {},
    drawTiles(),
    field,
    element("button", { ...cross, onclick: remove }, icon("close")),
    !row.sure && element("p", { class: "problem" }, `Check ${name}: it was hard to read.`),
  );
}

/** @param {Row[]} rows */
function problemWith(rows) {
  const unspelt = rows.findIndex((row) => !isSpelt(row.word));
  if (unspelt >= 0) return `Give row ${unspelt + 1} a word of ${LENGTH} letters, or remove it.`;
  if (rows.length > LIMIT) return `A game has at most ${LIMIT} rows. Remove the others.`;
  return claimsWin(rows.slice(0, -1)) && "Remove the rows after the one that won.";
}
