// The hint in Play. The word there is drawn from the answer list, so the hint counts on that.
import { advise } from "../advice/advice.js";
import { Background } from "../advice/jobs.js";
import { redraw } from "../app.js";
import { rowsFor } from "../game/rules.js";
import { idOf, isListed } from "../game/words.js";
import { currentMode } from "../state/records.js";
import { announce, byId, element, fill } from "../ui/dom.js";
import { wordText } from "../ui/widgets.js";
import { describeOutlook } from "../ui/wording.js";

const hintJob = new Background(redraw);

/** A saved game's word may have left the answer list since it was drawn. */
export function scopeOf({ answer }) {
  return isListed(idOf(answer)) ? "listed" : "any";
}

/** The advice for `round`, or undefined while it is computed. */
export function hintFor(round) {
  const question = [rowsFor(round.guesses, round.answer), currentMode(), scopeOf(round)];
  return hintJob.result(question, () => advise(...question));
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
    element("small", {}, describeOutlook(hint.outlook)),
  );
  announce(byId("hint-text").textContent);
}
