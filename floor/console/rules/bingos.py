"""These rules cue the caller from a shout to the close, in each province's order."""

from core.words import listed
from floor.calling.shapes import GameState
from floor.console.rules.calling import correction_words
from floor.console.rules.phrases import counted, part_in_hand
from floor.console.shapes import Cue, Situation
from floor.live.shapes import LiveGame
from verification.claims.shapes import ClaimState


def cue_for_bingo(situation: Situation, game: LiveGame, play: GameState) -> Cue:
    pattern = part_in_hand(game).pattern
    unchecked = [claim for claim in play.claims if claim.status == "unchecked"]
    if play.step == "verify":
        return _verify(situation, play, pattern, len(unchecked))
    if play.step == "ask":
        return _ask(situation, game, play, pattern)
    if unchecked:
        seconds = situation.procedure.pause_before_close_seconds
        say = [f"I have {counted(game.bingos, 'bingo')}. No other can win: {pattern} is closed."]
        hint = f"Stay silent for {seconds} seconds first. A shout in that time still counts."
        return Cue(step="seal", title="Pause, then close", say=say, hint=hint)
    if play.sealed:
        hint = "Leave the face on the monitors until the timer ends."
        return Cue(step="close", title="Award the prize", say=_verdict(play), hint=hint)
    say = [f"With no other bingos, I am closing {pattern}."]
    return Cue(step="close", title=f"Close {pattern}", say=say, hint="After this, no claim counts.")


def _verify(situation: Situation, play: GameState, pattern: str, waiting: int) -> Cue:
    say = [f"We have a bingo on {pattern}. Please hold your cards."]
    if play.sealed:
        say = _verdict(play) or [f"We will now check {counted(waiting, 'bingo')}."]
    elif sum(claim.status != "withdrawn" for claim in play.claims) > 1:
        say = [*_verdict(play), "We have another bingo."]
    if any(claim.status == "unchecked" and not claim.electronic for claim in play.claims):
        receipt = " and the receipt" if situation.procedure.needs_proof_of_purchase else ""
        say.append(f"Checker, the face number{receipt}, please.")
    title = "Check the bingo" if waiting == 1 else f"Check {counted(waiting, 'bingo')}"
    return Cue(step="verify", title=title, say=say)


def _ask(situation: Situation, game: LiveGame, play: GameState, pattern: str) -> Cue:
    question = "Are there any other bingos?"
    if play.asks == play.asks_needed - 1:
        question = "For the last time: any other bingos?"
    elif play.asks:
        question = "Once more: any other bingos?"
    say = [] if play.asks else [*correction_words(situation, game), *_verdict(play)]
    hint = ""
    if situation.procedure.verifies_after_close:
        hint = "Say roughly where each bingo is: “one at the front, one by the door”."
        say = [f"I have {counted(game.bingos, 'bingo')} on {pattern}."]
        if not play.asks:
            say = [*correction_words(situation, game), *_why_we_ask(play), *say]
    title = f"Ask {play.asks + 1} of {play.asks_needed}"
    return Cue(step="ask", title=title, say=[*say, question], hint=hint)


def _why_we_ask(play: GameState) -> list[str]:
    """Return the words before the first ask, where bingos are verified after the close."""
    if any(claim.status == "unchecked" for claim in play.claims):
        return ["Bingo has been called. No more numbers for now."]
    return [*_verdict(play), "One bingo did not stand, so the game is open again."]


def _face_in_hand(play: GameState) -> ClaimState | None:
    """Return the claim last verified, unless a bingo that was shouted since is waiting."""
    checked = [c for c in play.claims if c.verified_at and c.status in ("valid", "invalid")]
    claim = max(checked, key=lambda each: (each.verified_at, each.id), default=None)
    if claim is None or claim.verified_at is None:
        return None
    waiting = (each for each in play.claims if each.status == "unchecked")
    return None if any(each.at >= claim.verified_at for each in waiting) else claim


def _verdict(play: GameState) -> list[str]:
    claim = _face_in_hand(play)
    if claim is None:
        return []
    if claim.status == "invalid":
        return ["That one is not a bingo."]
    say = ["That is a good bingo."]
    if won := _pots(claim, "wins"):
        say = [f"That is a good bingo, and it wins the {won}!"]
    if claim.bonus_words:
        say.append(claim.bonus_words)
    if possible := _pots(claim, "needs_ticket"):
        ask = "have you one on another receipt?" if claim.receipts else "may we see your receipt?"
        say.append(f"With a ticket it wins the {possible}: {ask}")
    return say


def _pots(claim: ClaimState, outcome: str) -> str:
    return listed([pot.name for pot in claim.pots if pot.outcome == outcome])
