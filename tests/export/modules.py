"""Runs the page's modules in node, without a browser. The page's tests and benchmark share this."""

import json
import subprocess

from tests.export.browser import installed
from treegen.export.page.contents import page_fields
from treegen.export.page.sources import link

# Follows the hints against every word. Gives each game's guesses, and what each guess promised.
_FOLLOW = """async ({ opening, options }) => {
    const games = {};
    await (async function visit(rows, secrets, promises) {
        const own = opening[rows.length];
        const guess = rows.length === opening.length - 1 ? own : undefined;
        const hint = own && !guess ? { word: own } : await wordle.hint(rows, { ...options, guess });
        const guesses = rows.map(([word]) => word);
        if (!hint) {
            for (const secret of secrets) games[secret] = { guesses, promises };
            return;
        }
        const buckets = {};
        for (const word of secrets) (buckets[wordle.feedback(hint.word, word)] ??= []).push(word);
        for (const [colours, bucket] of Object.entries(buckets)) {
            await visit([...rows, [hint.word, colours]], bucket, [...promises, hint.winsBy]);
        }
    })([], wordle.candidates([], options).map(({ word }) => word), []);
    return games;
}"""


def run_modules(trees, modules, function, argument=None):
    """Calls `function` with the exports of `modules` in scope, as on the page of `trees`."""
    script = f"""
        {link(*modules, game_json=json.dumps(page_fields(trees)))}
        console.log(JSON.stringify(await ({function})({json.dumps(argument)})));
    """
    command = [installed("node"), "--input-type=module"]
    return json.loads(subprocess.check_output(command, input=script, encoding="utf-8"))


def run_library(trees, function, argument=None):
    """Calls `function` with the library in scope, as `wordle`."""
    return run_modules(trees, ["library/wordle.js"], function, argument)


def follow_advice(trees, opening=(), mode="normal", listed_only=False):
    """Maps each word to the `guesses` and `promises` of its game, after the words of `opening`."""
    options = {"mode": mode, "listedOnly": listed_only}
    return run_library(trees, _FOLLOW, {"opening": opening, "options": options})


def broken_promises(games):
    """The words whose game was lost, or went on longer, after a promise to win within so many."""
    return [
        word
        for word, game in games.items()
        for within in filter(None, game["promises"])
        if game["guesses"][-1] != word or len(game["guesses"]) > within
    ]
