"""These rules add notices to the caller's words and hints, whatever the step."""

from floor.calling.shapes import GameState
from floor.console.rules.phrases import result_words, won_words
from floor.console.shapes import Cue, Situation
from verification.claims.shapes import UNACKNOWLEDGED


def with_notices(situation: Situation, cue: Cue) -> Cue:
    game, play = situation.game, situation.play
    if play and play.tray_balls is not None:
        counts = f"{play.tray_balls} balls, and the board shows {len(play.drawn)}"
        return Cue(
            step=cue.step,
            title="The tray prevails",
            say=[f"The tray holds {counts}. The tray decides, and you may come and count it."],
            hint="Find the ball that differs, and press F to correct the record.",
        )
    if play and _waits_for_a_daub(play) and cue.step in ("call", "showing", "ask"):
        cue.say = ["That face is complete, but not daubed. Please press Daub, then BINGO again."]
        cue.hint = "Give the player time. It is good once every call is daubed."
    _add_side_prizes(situation, cue)
    if situation.late_win:
        won = won_words(situation.late_win)
        shown = f"A winner on {situation.late_win.game} has shown their ticket."
        cue.say = [shown, *won, *(line for line in cue.say if line not in won)]
    if situation.announcement and not (play and game and game.calls):
        cue.say.insert(0, situation.announcement)
    if situation.ball_sheet and cue.step in ("call", "showing", "start"):
        witness = situation.ball_sheet.witness or "a volunteer"
        cue.hint = f"No video: hold each ball up to the room, while {witness} writes it down."
    return cue


def _add_side_prizes(situation: Situation, cue: Cue) -> None:
    """Put side prizes straight after the result. Once balls are called again, they are a hint."""
    if situation.game and situation.play and situation.game.bingos:
        return
    due = situation.side_prizes_due[:1]
    result = result_words(situation.result)
    said = len(result) if cue.say[: len(result)] == result else 0
    if said or not situation.play:
        cue.say[said:said] = [*situation.crowning, *(each.say for each in due)]
    for each in due:
        cue.hint = f"Press G for the {each.title} prize. {cue.hint}".strip()


def _waits_for_a_daub(play: GameState) -> bool:
    """Tell whether the last bingo was refused only because its player had not pressed Daub.

    A true winner must not hear "not a bingo" for want of one press.
    """
    last = max(play.claims, key=lambda claim: claim.id, default=None)
    refused = last and last.status == "invalid" and last.reason == UNACKNOWLEDGED
    return bool(refused) and not (play.asks and any(c.status == "valid" for c in play.claims))
