// What Explore prints: the next word for every pattern of one position, on two sheets at most.
import { complete } from "../advice/jobs.js";
import { survey } from "../advice/survey.js";
import { LENGTH } from "../game/game.js";
import { codeOf } from "../game/splitting.js";
import { byId, element, fill } from "../ui/dom.js";
import { note, tileRow, wordText } from "../ui/widgets.js";
import { figure } from "../ui/wording.js";

// print.css makes a line 5 mm high, and a letter with its tile about 6.5 mm wide.
const COLUMNS = Math.min(5, Math.floor(186 / (6.5 * LENGTH + 8)));
const MOST_ENTRIES = COLUMNS * 96;

/** `position` is { tree, rows, word }, or null to print the page as it is. */
export function drawSheet(position) {
  document.body.classList.toggle("prints-sheet", position !== null);
  if (!position) return fill(byId("sheet"));
  const { tree, rows, word } = position;
  const branches = complete(survey(tree, rows)).branches.filter((branch) => branch.next);
  const shown = branches
    .slice(0, MOST_ENTRIES)
    .sort((a, b) => codeOf(a.pattern) - codeOf(b.pattern));
  const entry = ({ pattern, next }) =>
    element("li", {}, tileRow({ word, pattern }), wordText(next));
  const earlier = rows.flatMap((row) => [wordText(row.word), ` ${row.pattern}, `]);
  const isCut = shown.length < branches.length;
  fill(
    byId("sheet"),
    element("h2", {}, "The next word after ", earlier, wordText(word)),
    note(
      "Dark is green, ringed is yellow, and plain is grey. ",
      isCut &&
        `These are the likeliest ${figure(shown.length)} of ${figure(branches.length)} patterns. `,
      tree.description,
    ),
    element("ul", { style: `columns:${COLUMNS}` }, shown.map(entry)),
  );
}
