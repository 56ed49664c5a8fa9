"""`chances`: how likely each word is to be a day's answer."""

import datetime

from treegen.game.game import Game
from treegen.game.loading import GameSource, as_game, learnt_from
from treegen.game.prior import probabilities
from treegen.readers.textfile import TextSource


def chances(
    history: TextSource, game: GameSource | None = None, *, date: datetime.date | str | None = None
) -> dict[str, float]:
    """Return each accepted word's chance of being the answer on `date`, likeliest first.

    `history` is a file or URL of dated past answers. By default `date` is the day after its last.
    """
    return likeliest_first(learnt_from(as_game(game), history, date))


def likeliest_first(game: Game) -> dict[str, float]:
    return dict(sorted(probabilities(game).items(), key=lambda pair: -pair[1]))
