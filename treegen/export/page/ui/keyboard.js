// The on-screen keyboard.
import { game } from "../game/game.js";
import { capitals } from "../game/spelling.js";
import { element, fill, icon } from "./dom.js";
import { COLOUR_NAMES } from "./wording.js";

/** Fills `holder` with keys. `press` is called with a letter, "Enter" or "Backspace". */
export function buildKeyboard(holder, press) {
  const key = (name, face, attributes) =>
    element(
      "button",
      { class: "key", "data-repeats": true, onclick: () => press(name), ...attributes },
      face,
    );
  const letterKey = (letter) => key(letter, capitals(letter), { "data-letter": letter });
  const rows = game.keyboard.map((letters) => Array.from(letters, letterKey));
  const erase = key("Backspace", icon("erase"), { class: "key wide", "aria-label": "Backspace" });
  rows.push([key("Enter", "Enter", { class: "key wide" }), ...rows.pop(), erase]);
  const columns = Math.max(rows.at(-1).length + 1, ...rows.map((row) => row.length));
  holder.style.setProperty("--columns", columns);
  holder.style.setProperty("--key-rows", rows.length);
  fill(
    holder,
    rows.map((row) => element("div", {}, row)),
  );
}

/** Each key takes the best colour that its letter has had. */
export function colourKeyboard(holder, rows) {
  const tiles = rows.flatMap(({ word, pattern }) =>
    Array.from(word, (letter, place) => letter + pattern[place]),
  );
  for (const key of holder.querySelectorAll("[data-letter]")) {
    const { letter } = key.dataset;
    const best = COLOUR_NAMES[[..."gyb"].find((colour) => tiles.includes(letter + colour))];
    key.dataset.state = best ?? "unused";
    key.setAttribute("aria-label", best ? `${capitals(letter)}, ${best}` : capitals(letter));
  }
}
