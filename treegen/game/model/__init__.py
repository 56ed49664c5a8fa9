"""Each accepted word's chance of being the next answer, learnt from past answers.

fit.py states the model. The other files each hold one part of it.
"""

from treegen.game.model.fit import fit_chances
from treegen.game.model.lexicon import count_known, familiarity

__all__ = ["count_known", "familiarity", "fit_chances"]
