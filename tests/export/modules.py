"""Runs the page's modules in node, without a browser. The page's tests and benchmark share this."""

import json
import subprocess

from tests.export.browser import installed
from treegen.export.page.contents import page_fields
from treegen.export.page.sources import link

# Follows the advice against every word. Gives each game's guesses, and what each guess promised.
_FOLLOW = """({ opening, mode, scope }) => {
    const games = {};
    (function visit(rows, secrets, promises) {
        const own = opening[rows.length];
        const advice = own ? { word: own } : complete(advise(rows, mode, scope));
        const guesses = rows.map(row => row.word);
        if (!advice) {
            for (const secret of secrets) games[secret] = { guesses, promises };
            return;
        }
        const promised = [...promises, advice.outlook?.within ?? null];
        const buckets = {};
        for (const secret of secrets) (buckets[feedback(advice.word, secret)] ??= []).push(secret);
        for (const [pattern, bucket] of Object.entries(buckets)) {
            visit([...rows, { word: advice.word, pattern }], bucket, promised);
        }
    })([], wordsLeft([], scope).map(wordOf), []);
    return games;
}"""


def run_modules(trees, modules, function, argument=None):
    """Calls `function` with the exports of `modules` in scope, as on the page of `trees`."""
    script = f"""
        const textContent = {json.dumps(json.dumps(page_fields(trees)))};
        const document = {{ getElementById: () => ({{ textContent }}) }};
        {link(*modules)}
        console.log(JSON.stringify(({function})({json.dumps(argument)})));
    """
    command = [installed("node"), "--input-type=module"]
    return json.loads(subprocess.check_output(command, input=script, encoding="utf-8"))


def follow_advice(trees, opening=(), mode="normal", scope="any"):
    """Maps each word to the `guesses` and `promises` of its game, after the words of `opening`."""
    argument = {"opening": opening, "mode": mode, "scope": scope}
    return run_modules(trees, ["advice/advice.js"], _FOLLOW, argument)


def broken_promises(games):
    """The words whose game was lost, or went on longer, after a promise to win within so many."""
    return [
        word
        for word, game in games.items()
        for within in filter(None, game["promises"])
        if game["guesses"][-1] != word or len(game["guesses"]) > within
    ]
