// The hint in Play. The word there is drawn from the answer list, so the hint counts on that.
import { redraw } from "../app.js";
import { rowsFor } from "../game/rules.js";
import { idOf, isListed } from "../game/words.js";
import { playersMode } from "../state/records.js";
import { Background } from "../ui/background.js";
import { announce, byId, element, fill } from "../ui/dom.js";
import { wordText } from "../ui/widgets.js";
import { describePromise } from "../ui/wording.js";
import { askHint } from "./asking.js";

const hintJob = new Background(redraw);

/** A saved game's word may have left the answer list since it was drawn. */
export function scopeOf({ answer }) {
  return isListed(idOf(answer)) ? "listed" : "any";
}

export function hintOptions(round) {
  return { mode: playersMode(), listedOnly: scopeOf(round) === "listed" };
}

/** The advice for `round`, or undefined while it is computed. */
export function hintFor(round) {
  const [rows, options] = [rowsFor(round.guesses, round.answer), hintOptions(round)];
  return hintJob.result([rows, options], (signal) => askHint(rows, { ...options, signal }));
}

/** The hint takes the toolbar's place, so the board does not move. */
export function drawHint(round) {
  const hint = round.showsHint ? hintFor(round) : null;
  byId("hint").hidden = hint === null;
  byId("play-tools").hidden = hint !== null;
  byId("hint-use").hidden = !hint;
  byId("play").ariaBusy = hint === undefined;
  if (!hint) return fill(byId("hint-text"), "Thinking…");
  fill(
    byId("hint-text"),
    element("span", {}, "Try ", wordText(hint.word), " "),
    element("small", {}, describePromise(hint, "")),
  );
  announce(byId("hint-text").textContent);
}
