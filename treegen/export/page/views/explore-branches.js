// The list of a position's patterns in Explore. It remembers where the player was in it.
import { game } from "../game/game.js";
import { thisTab } from "../state/records.js";
import { isCount, isListOf } from "../state/storage.js";
import { byId, element, fill, spoken } from "../ui/dom.js";
import { note, pagedList, tileRow, wordText } from "../ui/widgets.js";
import { counted, figure, percent } from "../ui/wording.js";

const PAGE_SIZE = 30;
const MOST_PLACES = 20;

let drawn = { link: null };

function places() {
  const isPlace = ({ top, shown }) => Number.isFinite(top) && isCount(shown);
  return thisTab.get("places", (stored) => isListOf(stored, isPlace), []);
}

/** Notes how much of the list is shown, and how far the view is scrolled. */
export function rememberPlace() {
  const { link, tapped, figures } = drawn;
  if (!figures || tapped || byId("explore").hidden) return;
  const shown = byId("branch-list").querySelectorAll("li").length;
  const others = places().filter((place) => place.link !== link);
  const place = { link, shown, top: byId("explore").scrollTop };
  thisTab.set({ places: [...others, place].slice(-MOST_PLACES) });
}

/** A hidden view loses its scroll position, so the list is drawn anew when it is shown again. */
export function forgetBranches() {
  drawn = { link: null };
}

export function drawBranches(scene) {
  const { state, rows, figures } = scene;
  const link = scene.link(rows.map((row) => row.pattern));
  const { tapped } = state;
  if (state.message) byId("explore").scrollTo(0, 0);
  if (link === drawn.link && tapped === drawn.tapped && figures === drawn.figures) return;
  const hasArrived = link !== drawn.link || !drawn.figures;
  drawn = { link, tapped, figures };
  byId("explore-branches").hidden = !figures;
  const place = places().find((each) => each.link === link);
  if (figures) drawList(scene, Math.max(PAGE_SIZE, place?.shown ?? 0));
  if (hasArrived && !state.message) byId("explore").scrollTo(0, (figures && place?.top) || 0);
}

function drawList({ state, rows, word, figures, link }, shown) {
  const { branches } = figures;
  const patterns = rows.map((row) => row.pattern);
  const entry = ({ pattern, next, chance, main, isMinor }) =>
    element(
      "a",
      {
        class: isMinor ? "entry branch minor" : "entry branch",
        href: link([...patterns, pattern]),
        style: `--share:${isMinor ? 0 : main.chance / branches[0].main.chance}`,
        onclick: rememberPlace,
      },
      tileRow({ word, pattern }, "small"),
      element("span", {}, next ? [spoken("then "), wordText(next)] : "Won"),
      element("span", {}, `${isMinor ? "+" : ""}${figure(main.size)}`, spoken(" words, ")),
      element(
        "span",
        {},
        game.chances ? percent(chance, branches.length === 1) : main.mean.toFixed(2),
      ),
    );
  const wanted = branches.filter(({ pattern }) => (state.tapped ?? pattern) === pattern);
  const list = pagedList(wanted, "entries", PAGE_SIZE, entry, shown);
  fill(byId("branch-list"), wanted.length ? list : note("No word here gives these colours."));
  byId("branch-count").textContent = state.tapped
    ? "Your colours"
    : counted(branches.length, "pattern");
  byId("branch-measure").textContent = game.chances ? "Chance" : "Average";
  byId("branch-note").hidden = !wanted.some((branch) => branch.isMinor);
  byId("explore-all").hidden = !state.tapped;
}
