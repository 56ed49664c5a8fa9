// The cards beside the Solve board: corrections, and the words left.
import { wordsLeft } from "../game/splitting.js";
import { chancesAmong, isPlayable, wordOf } from "../game/words.js";
import { hidesWords } from "../state/hints.js";
import { listsWords } from "../state/records.js";
import { withFreeRow } from "../state/solve.js";
import { byId, element, fill, patch } from "../ui/dom.js";
import { note, tileRow, wordLists, wordText } from "../ui/widgets.js";
import { counted } from "../ui/wording.js";

const MOST_CORRECTIONS = 6;

let listedRows = null; // what the list of words was drawn for

export function drawCorrections({ state, advice, offers, isHidden }, actions) {
  const offer = ({ index, place, row, ids }) => {
    const tiles = tileRow(row, "small");
    tiles.children[place].classList.add("changed");
    const isNamed = ids.length === 1 && isPlayable(ids[0]) && !isHidden;
    const gives = isNamed ? wordText(wordOf(ids[0])) : counted(ids.length, "word");
    const text = element("span", {}, `Row ${index + 1}: leaves `, gives);
    const button = { class: "entry", onclick: () => actions.correct(index, row) };
    return element("li", {}, element("button", button, tiles, text));
  };
  byId("solve-corrections").hidden = !offers.length || state.editing !== null;
  const isAnyLeft = offers.length > 0 && advice !== null && wordsLeft(state.rows).length > 0;
  patch(
    byId("solve-corrections"),
    element("h2", {}, isAnyLeft ? "Only unlikely words fit. Is one tile wrong?" : "Did you mean"),
    element("ul", { class: "entries" }, offers.slice(0, MOST_CORRECTIONS).map(offer)),
  );
}

/** A chosen word goes below a row that has its colours, so the list takes those into account. */
function rowsToList(state) {
  return hidesWords() ? state.rows : withFreeRow(state).rows;
}

export function drawWordsLeft({ state, advice, isHidden }, actions) {
  const isOpen = listsWords("solve") && !isHidden;
  const shown = isOpen && !state.editing && advice !== null ? rowsToList(state) : null;
  byId("solve-words-toggle").hidden = advice === null;
  byId("solve-words-toggle").setAttribute("aria-expanded", isOpen);
  byId("solve-words").hidden = !shown;
  if (JSON.stringify(shown) === listedRows) return;
  listedRows = JSON.stringify(shown);
  const choose = (word) => {
    actions.use(word);
    byId("solve").scrollTo(0, 0);
  };
  const wrap = (word, contents) => element("button", { onclick: () => choose(word) }, contents);
  const ids = shown ? wordsLeft(shown) : [];
  const lists = ids.length ? wordLists(ids, chancesAmong(ids), wrap) : note("No word fits.");
  fill(byId("solve-words"), lists);
}
