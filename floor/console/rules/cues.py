"""This rule chooses what the caller does next, and the words to say for it."""

from floor.console.rules.between_games import cue_between_games
from floor.console.rules.bingos import cue_for_bingo
from floor.console.rules.calling import cue_for_calling
from floor.console.rules.notices import with_notices
from floor.console.shapes import Cue, Situation


def cue_for(situation: Situation) -> Cue:
    if situation.paused:
        say = [f"We are pausing play: {situation.paused.rstrip('.')}.", "Please keep your cards."]
        return Cue(step="paused", title="The hall is paused", say=say, hint="Nothing is lost.")
    return with_notices(situation, _cue_in_play(situation))


def _cue_in_play(situation: Situation) -> Cue:
    game, play = situation.game, situation.play
    if not (game and play):
        return cue_between_games(situation)
    if game.bingos:
        return cue_for_bingo(situation, game, play)
    return cue_for_calling(situation, game, play)
