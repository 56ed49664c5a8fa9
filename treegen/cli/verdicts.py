"""The sentences under `treegen assist`'s table, which say what its first word promises."""

from collections.abc import Iterator

from lookup.chances import percent
from treegen.coach.results import Advice
from treegen.coach.setting import Setting

_SMALL_RISK = 0.01


def verdict(setting: Setting, advice: Advice, candidates_only: bool) -> str:
    if not advice.guesses_left:
        sentences = ["No guess is left; these are for playing on."]
    elif setting.recipe.cover_within and not candidates_only:
        sentences = [*_for_every_word(setting, advice)]
    else:
        sentences = [*_for_candidates(setting, advice, candidates_only), *_for_others(advice)]
    sentences += _on_offence(advice)
    if advice.narrowed:
        sentences.append("The search was narrowed, so a better guess may exist;")
        sentences.append("<= marks an upper bound. --width all gives a proof.")
    return " ".join(sentences)


def _for_every_word(setting: Setting, advice: Advice) -> Iterator[str]:
    first, off_tree = advice.suggestions[0], "Off the tree. " * (setting.tree is not None)
    if advice.on_tree:
        yield f"{first.word} is the tree's word."
        if advice.safe:
            yield "It wins every accepted word in time."
        elif advice.safe is None:
            yield "The tree does not cover all the words that fit."
        else:
            yield "The tree takes too many guesses for some of the words that fit."
            if first.win_chance is not None and first.win_chance < 1:
                yield f"The chance of a loss is {_risk(1 - first.win_chance)}."
    elif advice.safe:
        yield f"{off_tree}{first.word} is the best guess found"
        yield "among those that keep every accepted word winnable."
    else:
        found = "keeps" if advice.safe is False and not advice.narrowed else "was found that keeps"
        yield f"{off_tree}No guess {found} every accepted word winnable,"
        yield f"so {first.word} is played for the least chance of a loss."
        if first.win_chance == 1:
            yield "Only unlisted words are at risk."
        elif first.win_chance is not None:
            yield f"That chance is {_risk(1 - first.win_chance)}."


def _for_candidates(setting: Setting, advice: Advice, candidates_only: bool) -> Iterator[str]:
    strategy = setting.recipe.strategy
    if strategy != "optimal":
        if len(advice.candidates) > 1:
            doubt = "" if advice.safe else ": a win is not guaranteed"
            yield f"Ranked by {strategy}, with no look ahead{doubt}."
    elif advice.certain:
        proviso = " if the answer is listed" if _has_others(advice) and not advice.safe else ""
        best = "the best candidate" if candidates_only else "best"
        scope = " under the never-play list" * (setting.recipe.never_play is not None)
        proof = f"is proven {best}{scope}, and " if advice.proven else ""
        yield f"{advice.suggestions[0].word} {proof}always wins in time{proviso}."
    else:
        how = " by playing a candidate" * candidates_only
        if advice.certain is None:
            yield f"No certain win was found{how}, though one may exist."
        else:
            yield f"A win is no longer certain{how}."
        bound = ", which is at least as shown" * (advice.guesses_left > 2)
        yield f"The guesses are ranked by their chance to win in time{bound}."


def _for_others(advice: Advice) -> Iterator[str]:
    if not _has_others(advice):
        return
    word, others = advice.suggestions[0].word, "other word" + "s" * (len(advice.others) > 1)
    if advice.safe:
        yield f"{word} is safe for the {others} too."
    elif advice.safe is None:
        yield f"{word} is not known to be safe for the {others}."
    else:
        yield f"{word} is not safe for the {others}: the game can be lost."


def _has_others(advice: Advice) -> bool:
    """Whether some words fit that the ranking left out of account."""
    return bool(advice.others) and advice.listed and not advice.chances


def _on_offence(advice: Advice) -> Iterator[str]:
    if any(each.offensive for each in advice.suggestions):
        yield "! marks a word on the offensive list."
    if advice.clean:
        yield f"The best clean guess is {advice.clean.word}."


def _risk(chance: float) -> str:
    return (
        percent(chance)
        if chance >= _SMALL_RISK
        else f"about 1 in {float(f'{1 / chance:.2g}'):,.0f}"
    )
