// Tiles, rows, lists and bars: the pieces that the views are made of.
import { LENGTH, LIMIT, game } from "../game/game.js";
import { capitals, capitalsOfTiles } from "../game/spelling.js";
import { isListed, likeliestFirst, wordOf } from "../game/words.js";
import { element, fill, spoken } from "./dom.js";
import { COLOUR_NAMES, describeRow, figure, percent } from "./wording.js";

const TALLEST_BOARD = 8;
const WORDS_AT_A_TIME = 60;

/** `colour` is b, y or g, or undefined for a tile that has none yet. */
export function tile(letter, colour, place, tag = "span", attributes = {}) {
  const state = COLOUR_NAMES[colour] ?? (letter ? "typed" : "empty");
  const look = { class: "tile", "data-state": state, style: `--place:${place}` };
  return element(tag, { ...look, ...attributes }, capitals(letter ?? ""));
}

/** A row that cannot be changed. It may lack its word, its pattern or both. */
export function tileRow({ word = "", pattern = "" }, size = "") {
  const letters = [...word];
  const tiles = Array.from({ length: LENGTH }, (_, at) => tile(letters[at], pattern[at], at));
  const label = pattern ? describeRow({ word, pattern }) : capitalsOfTiles(word).join(" ");
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return element("span", { class: `tiles ${size}`, dir: game.direction, ...meaning }, tiles);
}

/** A row whose tiles are buttons, with ids that start with `name`. `onTap` takes a tile's place. */
export function tappableRow({ word = "", pattern }, name, onTap, cursor = null) {
  const letters = [...word];
  const button = (_, place) => {
    const colour = COLOUR_NAMES[pattern?.[place]] ?? "no colour yet";
    return tile(letters[place], pattern?.[place], place, "button", {
      id: `${name}-${place}`,
      type: "button",
      "aria-label": `${capitals(letters[place] ?? `${place + 1}`)}, ${colour}`,
      "data-cursor": cursor === place,
      "data-repeats": true,
      onclick: () => onTap(place),
    });
  };
  const tiles = Array.from({ length: LENGTH }, button);
  return element("span", { class: "tiles", dir: game.direction }, tiles);
}

/** How many rows a board shows. Under a long limit it grows with the game. */
export function boardHeight(rowsInUse) {
  return Math.max(rowsInUse, LIMIT <= TALLEST_BOARD ? LIMIT : 6);
}

/** A word inside a sentence, kept apart from the sentence's direction. */
export function wordText(word) {
  return element(
    "bdi",
    { class: "word", dir: game.direction, lang: game.language },
    capitals(word),
  );
}

export function note(...text) {
  return element("p", { class: "note" }, ...text);
}

/** A list that draws `pageSize` items at a time, and at first `shown`. `draw` gives a control. */
export function pagedList(items, kind, pageSize, draw, shown = pageSize) {
  const list = element("ul", { class: kind });
  const more = element("button", { class: "button more" });
  const add = (count) => {
    const start = list.children.length;
    const page = items.slice(start, start + count).map((item) => element("li", {}, draw(item)));
    list.append(...page);
    fill(more, `Show more (${figure(items.length - list.children.length)} left)`);
    more.hidden = list.children.length === items.length;
    return page;
  };
  more.onclick = () => add(pageSize)[0].firstChild.focus({ preventScroll: true });
  add(shown);
  return element("div", {}, list, more);
}

/** A word and its chance, as the contents of a button or link. */
export function wordWithChance(word, chance, isOnly) {
  return [wordText(word), " ", element("small", {}, percent(chance, isOnly))];
}

/** The words `ids`, likeliest first. `wrap` puts a word's contents into a button or link. */
export function wordLists(ids, chances, wrap) {
  const draw = (id) => wrap(wordOf(id), wordWithChance(wordOf(id), chances[id], ids.length === 1));
  const section = (title, some) =>
    some.length
      ? [
          element("h3", {}, `${title} (${figure(some.length)})`),
          pagedList(likeliestFirst(some, chances), "words", WORDS_AT_A_TIME, draw),
        ]
      : [];
  if (game.chances) return section("Likeliest first", ids);
  const others = ids.filter((id) => !isListed(id));
  return [
    ...section("Listed answers", ids.filter(isListed)),
    ...section("Other accepted words", others),
  ];
}

/** Games won in 1, 2, 3... guesses, as bars. `marked` is the number of guesses to highlight. */
export function histogram(amounts, marked, format = figure) {
  const most = Math.max(...amounts) || 1;
  const bar = (amount, index) => {
    const look = {
      class: index + 1 === marked ? "bar marked" : "bar",
      style: `--share:${amount / most}`,
    };
    return element(
      "li",
      {},
      element("span", {}, spoken("Won in "), index + 1, spoken(": ")),
      element("span", look, format(amount)),
    );
  };
  return element("ol", { class: "histogram" }, amounts.map(bar));
}

/** Large numbers over their labels, from [label, value] pairs. */
export function figures(pairs) {
  const entry = ([label, value]) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, value));
  return element("dl", { class: "figures" }, pairs.map(entry));
}
