"""What the caller does next, and the words to say for it."""

from floor.rules.words.between_games import cue_between_games
from floor.rules.words.bingos import cue_for_bingo
from floor.rules.words.calling import ball_words, cue_for_calling
from floor.rules.words.notices import with_notices
from floor.shapes.console import Cue, Scene

__all__ = ["ball_words", "cue_for"]


def cue_for(scene: Scene) -> Cue:
    if scene.paused:
        say = [f"We are pausing play: {scene.paused.rstrip('.')}.", "Please keep your cards."]
        return Cue(step="paused", title="The hall is paused", say=say, hint="Nothing is lost.")
    return with_notices(scene, _cue_in_play(scene))


def _cue_in_play(scene: Scene) -> Cue:
    game, play = scene.game, scene.play
    if not (game and play):
        return cue_between_games(scene)
    if game.bingos:
        return cue_for_bingo(scene, game, play)
    return cue_for_calling(scene, game, play)
