// The cards that describe one position in Explore: its rows, its words and its figures.
import { LIMIT, game, total } from "../game/game.js";
import { fits } from "../game/rules.js";
import { treesFor } from "../game/trees.js";
import { chancesAmong, allIds, idOf, isListed } from "../game/words.js";
import { patternsTo } from "../state/explore.js";
import { listsWords } from "../state/records.js";
import { announce, byId, element, fill, icon, patch, spoken } from "../ui/dom.js";
import { histogram, note, tappableRow, tileRow, wordLists, wordText } from "../ui/widgets.js";
import { counted, figure, percent } from "../ui/wording.js";

const PROOFS = { opener: "Proven best for this opener.", all: "Proven best over all openers." };

let listedFigures = null; // what the list of words was drawn for

export function drawPosition(scene, onTap) {
  const { state, tree, rows, word, link } = scene;
  const patterns = rows.map((row) => row.pattern);
  const back = (row, index) =>
    element(
      "a",
      { href: link(patterns.slice(0, index)), title: "Back to this guess" },
      spoken("Back to "),
      tileRow(row),
    );
  const way = (id, depth, ...text) =>
    element("a", { id, class: "button", href: link(patterns.slice(0, depth)) }, ...text);
  patch(
    byId("explore-ways"),
    rows.length > 0 && way("explore-up", -1, icon("up"), "Up one guess"),
    rows.length > 1 && way("explore-top", 0, "To the opener"),
  );
  const own = word && tappableRow({ word, pattern: state.tapped }, "explore-tile", onTap);
  patch(byId("explore-path"), rows.map(back), own, word && reply(scene));
  patch(byId("explore-summary"), word ? guessSummary(scene) : winSummary(rows));
  fill(byId("explore-message"), state.message);
  announce(state.message ?? byId("explore-summary").textContent);

  const choice = (other) =>
    element(
      "a",
      { class: "chip", href: link([], other), "aria-current": other === tree && "true" },
      wordText(other.opener),
    );
  const trees = treesFor(tree.mode);
  patch(byId("explore-openers"), trees.length > 1 ? trees.map(choice) : []);
  byId("explore-solve").hidden = byId("explore-print").hidden = !word;
}

/** Under the row that can be tapped: the next word for its colours. */
function reply({ state, rows, figures, link }) {
  if (!state.tapped) return note("Tap the tiles to find a pattern.");
  const branch = figures?.branches.find(({ pattern }) => pattern === state.tapped);
  if (!branch) return note("No word here gives these colours.");
  const href = link([...rows.map((row) => row.pattern), state.tapped]);
  const text = branch.next ? ["Then play ", wordText(branch.next)] : ["Won"];
  return element("a", { id: "explore-reply", class: "button primary", href }, text);
}

function winSummary(rows) {
  const { word } = rows.at(-1);
  const turns = counted(rows.length, "guess", "guesses");
  let standing = isListed(idOf(word)) ? "A listed answer." : "Accepted, but not a listed answer.";
  if (game.chances) {
    standing += ` Its chance on the day: ${percent(chancesAmong(allIds())[idOf(word)])}.`;
  }
  return [
    element("h2", {}, wordText(word), ` takes ${turns}`, spoken(". ")),
    element("p", { class: "facts" }, standing),
    rows.length > LIMIT && note(`That is over the limit of ${LIMIT}.`),
  ];
}

/** Each line of figures is about one set of words. */
function guessSummary({ rows, word, figures }) {
  const facts = ({ size, mean, worst }, noun) =>
    element(
      "p",
      { class: "facts" },
      `${counted(size, noun)} · average ${mean.toFixed(2)} · worst ${worst}`,
      spoken(". "),
    );
  const heading = element("h2", {}, `Guess ${rows.length + 1}: `, wordText(word), spoken(". "));
  if (!figures) return [heading, element("p", { class: "facts" }, "Counting…")];
  const { main, others } = figures;
  const worst = Math.max(main.worst, others?.worst ?? 0);
  const late = total([main, others].flatMap((some) => some?.counts.slice(LIMIT) ?? []));
  return [
    heading,
    facts(main, game.chances || !isListed(main.first) ? "word" : "listed answer"),
    others && facts(others, "other word"),
    worst > LIMIT && note(`${counted(late, "word")} would take over ${LIMIT} guesses.`),
    !fits(word, rows) && note("This guess cannot win, but it tells the words apart."),
  ];
}

export function drawWordsHere({ tree, word, figures, link }) {
  const shown = (listsWords("explore") && figures) || null;
  byId("explore-words").hidden = !word;
  byId("explore-words-toggle").setAttribute("aria-expanded", listsWords("explore"));
  if (shown === listedFigures) return;
  listedFigures = shown;
  const wrap = (answer, contents) =>
    element("a", { href: link(patternsTo(tree, answer)) }, contents);
  fill(byId("explore-lists"), shown ? wordLists(shown.ids, shown.chances, wrap) : []);
}

export function drawFigures({ tree, figures }) {
  byId("explore-figures").hidden = !figures;
  if (!figures) return;
  const chart = ({ counts, shares }) => {
    const amounts = game.weights ? shares : counts;
    const format = game.weights ? (share) => percent(share, share > 1 - 1e-12) : figure;
    return histogram(amounts, amounts.indexOf(Math.max(...amounts)) + 1, format);
  };
  patch(
    byId("explore-figures"),
    element("h2", {}, "How many guesses a game takes"),
    chart(figures.main),
    figures.others ? [element("h3", {}, "Other words"), chart(figures.others)] : [],
    note(`${tree.description} ${PROOFS[tree.provenFor] ?? ""}`),
  );
}
