// The card at the top of the Solve view: what to play, and what that promises.
import { LIMIT, game } from "../game/game.js";
import { breachOf, claimsWin, fits, isWon } from "../game/rules.js";
import { spell } from "../game/spelling.js";
import { wordsLeft } from "../game/splitting.js";
import { openerFor, treeFor } from "../game/trees.js";
import { chancesAmong, isPlayable, likeliestFirst, wordOf } from "../game/words.js";
import { doubtAbout } from "../state/solve-typing.js";
import { draftWord } from "../state/solve.js";
import { announce, byId, element, patch, spoken } from "../ui/dom.js";
import { note, wordText, wordWithChance } from "../ui/widgets.js";
import { counted, describeBreach, describePromise, describeWords, figure } from "../ui/wording.js";
import { stepwiseCard } from "./solve-hints.js";

const MOST_LIKELY = 3;

export function drawAdvice(scene, actions) {
  const { title, lines, kind = "" } = describe(scene, actions);
  const card = byId("solve-advice");
  card.className = `card advice ${kind}`;
  const turn = Math.min(scene.state.rows.length + (scene.advice !== null), LIMIT);
  const label = scene.mode === "normal" ? "" : `, ${scene.mode} mode`;
  const heading = element("h2", {}, title, spoken(". "));
  const counter = element("small", {}, `Guess ${turn} of ${LIMIT}${label}`, spoken(". "));
  patch(card, element("div", { class: "advice-head" }, heading, counter), lines);
  // On a low row the card is out of sight, so a doubt is repeated beside the keyboard.
  const doubt = scene.state.editing && doubtAbout(scene.state, scene.mode);
  byId("solve-doubt").textContent = doubt ? describeDoubt(doubt) : "";
  if (scene.advice !== undefined) announce(card.textContent);
}

function describe(scene, actions) {
  const { state, advice, suggested } = scene;
  if (state.editing) return whileTyping(scene, actions);
  if (advice === null) return atTheEnd(state.rows);
  const word = draftWord(state, suggested);
  if (scene.isHidden) return stepwiseCard(state.rows, advice, word, actions.ask);
  if (!word) return { title: "Thinking…", lines: [] };
  if (word !== suggested) return forOwnWord(word, scene, actions);
  const title = ["Play ", wordText(word)];
  if (!advice) return { title, lines: [] };
  const choice = openerChoice(word, scene, actions);
  return {
    title,
    kind: advice.winChance < 0.99 && !isUncovered(advice, scene) ? "warning" : "",
    lines: [
      promise(advice, scene),
      remark(advice, scene),
      choice ? element("div", { class: "chips" }, choice) : likeliest(advice, actions),
    ],
  };
}

/** A tree for the listed answers alone counts the other words as lost, though few of them are. */
function isUncovered({ word, onTree, winsBy }, { state: { rows }, mode }) {
  return onTree && !winsBy && !treeFor(mode, rows[0]?.word ?? word).winsEveryWord;
}

function promise(hint, scene) {
  const text = [isUncovered(hint, scene) && "At least ", describePromise(hint)];
  return element("p", { class: "promise" }, text, spoken(". "));
}

function remark(advice, scene) {
  const { word, wordsAtRisk, listedWinsBy } = advice;
  const { rows } = scene.state;
  const ids = wordsLeft(rows);
  const count = `${describeWords(ids)} ${ids.length === 1 ? "fits" : "fit"}. `;
  const tree = treeFor(scene.mode, word);
  if (!rows.length && tree?.opener === word && tree.risk) return note(count, tree.risk);
  if (isUncovered(advice, scene) && listedWinsBy && !game.chances) {
    return note(count, `Any listed answer is won by row ${listedWinsBy}.`);
  }
  if (wordsAtRisk) return note(count, ...atRisk(advice));
  if (!rows.length) return note(count, "Tap the tiles to match your game.");
  if (!fits(word, rows)) return note(count, "This guess is none of them, but it tells them apart.");
  return note(count, ids.length > 1 && "The likeliest:");
}

function atRisk({ wordsAtRisk, likeliestAtRisk }) {
  const ending = ` may take over ${LIMIT} guesses.`;
  if (!likeliestAtRisk) return [`${figure(wordsAtRisk)} of them`, ending];
  const more = wordsAtRisk > 1 ? ` and ${counted(wordsAtRisk - 1, "other")}` : "";
  return [wordText(spell(likeliestAtRisk)), more, ending];
}

function likeliest(advice, actions) {
  const chip = ({ word, chance }) =>
    element(
      "button",
      { class: "chip", onclick: () => actions.use(spell(word)) },
      wordWithChance(spell(word), chance, advice.wordsLeft === 1),
    );
  return element(
    "div",
    { class: "chips likeliest", role: "group", "aria-label": "Likeliest words" },
    advice.likeliest.slice(0, MOST_LIKELY).map(chip),
  );
}

/** A first word other than the usual one is for this game only, unless the player says so. */
function openerChoice(word, { state: { rows, opener, isOpenerChosen }, mode }, actions) {
  const usual = opener ?? (isOpenerChosen ? openerFor(mode) : word);
  if (rows.length || word === usual) return null;
  const onclick = () => actions.chooseOpener(word === openerFor(mode) ? null : word);
  return element(
    "button",
    { id: "solve-always", class: "chip", onclick },
    "Always open with ",
    wordText(word),
  );
}

function forOwnWord(word, scene, actions) {
  const { state, suggested, ownPromise, mode } = scene;
  const title = [state.rows.length ? "Your word: " : "Your opener: ", wordText(word)];
  const breach = breachOf(word, state.rows, mode);
  let text = ["Tap the tiles to match your game."];
  if (ownPromise?.wordsAtRisk) text = atRisk(ownPromise);
  if (breach) text = [`${describeBreach(breach)} in ${mode} mode.`];
  const back = { id: "solve-suggested", class: "chip", onclick: actions.useSuggestion };
  const chips = [
    suggested && element("button", back, "Use ", wordText(suggested)),
    openerChoice(word, scene, actions),
  ];
  const lines = [
    ownPromise
      ? promise(ownPromise, scene)
      : element("p", { class: "promise" }, "Working out its chances…"),
    note(...text),
    element("div", { class: "chips" }, chips),
  ];
  return { title, lines, kind: breach || ownPromise?.winChance < 0.99 ? "warning" : "" };
}

function whileTyping({ state, advice, suggested, mode, isHidden }, actions) {
  const { row } = state.editing;
  const isPasted = state.pasted.length > 0 && row === state.rows.length;
  const title = isPasted ? `Row ${row + 1}: which word?` : "Type your word";
  const doubt = doubtAbout(state, mode);
  // The real game has the last say on what may be played, so a doubt only warns.
  if (doubt) {
    return {
      title,
      kind: "warning",
      lines: [note(`${describeDoubt(doubt)}. Mend it, or press Enter to use it anyway.`)],
    };
  }
  if (!isPasted) return { title, lines: [note("Type it into the row, and press Enter.")] };
  const likely = isHidden ? null : likelyWord(state, advice, suggested);
  const chip = { class: "chip", onclick: () => actions.use(likely) };
  const offer =
    likely &&
    element("div", { class: "chips" }, element("button", chip, "It was ", wordText(likely)));
  return {
    title,
    lines: [note("A grid has only the colours. Type the word that you played."), offer],
  };
}

/** The word that a pasted row most likely had. Only a word that fits can have won. */
function likelyWord(state, advice, suggested) {
  const word = draftWord(state, suggested);
  if (!claimsWin(state.pasted.slice(0, 1)) || (word && fits(word, state.rows))) return word;
  return advice?.likeliest.length ? spell(advice.likeliest[0].word) : null;
}

function describeDoubt(doubt) {
  return doubt === "unknown" ? "Not in the word list" : describeBreach(doubt);
}

function atTheEnd(rows) {
  if (isWon(rows)) {
    const isInTime = rows.length <= LIMIT;
    return {
      title: isInTime ? `Solved in ${rows.length}` : "Found too late",
      lines: [note("The word was ", wordText(rows.at(-1).word), ".")],
      kind: isInTime ? "won" : "warning",
    };
  }
  const warning = (title, ...text) => ({ title, lines: [note(...text)], kind: "warning" });
  const check = "Tap a wrong tile to change its colour, or a pencil to change a word.";
  if (claimsWin(rows)) {
    const { word } = rows.find((row) => claimsWin([row]));
    return warning("That cannot be", wordText(word), ` does not fit the other rows. ${check}`);
  }
  const ids = wordsLeft(rows);
  if (!ids.length) return warning("No word fits", check);
  const shown = ids.length > 1 ? ids.filter(isPlayable) : ids;
  if (!shown.length) return warning("Out of guesses", `${describeWords(ids)} are left.`);
  const word = wordText(wordOf(likeliestFirst(shown, chancesAmong(ids))[0]));
  return warning(
    "Out of guesses",
    ids.length > 1 ? "The likeliest word left is " : "The word was ",
    word,
    ".",
  );
}
