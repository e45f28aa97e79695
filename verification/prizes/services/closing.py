"""This command closes a part: it awards the prizes, moves the pots and moves play on."""

from core import clock
from core.commands import command, note
from core.errors import Refusal
from games.models import Game, Part
from hall.staff.models import Staff
from progressives.models import PotPlay
from progressives.rules.mechanisms.winning import Ruling
from progressives.services import pot_play
from sessions.services.incidents import log_incident
from verification.claims.models import Claim, Closing
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.services.claims import (
    require_in_play,
    require_tray_agrees,
    require_wait_over,
    wait,
)
from verification.prizes.models.prizes import Purse
from verification.prizes.rules.awards import next_stage, part_result
from verification.prizes.rules.shares import Winner, has_duplicate
from verification.prizes.services.purses import award_pot, award_prize, place_holds
from verification.rulings.rules import SPENT
from verification.rulings.selectors.evidence import pot_terms
from verification.rulings.services.doubts import notice_if_corrected
from verification.side_prizes.services import settle_side_prizes

Rulings = dict[Claim, dict[PotPlay, Ruling]]


def _require_ready(in_play: GameInPlay) -> Part:
    if not in_play.standing or in_play.part is None:
        raise Refusal("no_winner", "There is no bingo to close on.")
    if in_play.step == "verify":
        raise Refusal("claim_unchecked", "Verify or withdraw each bingo first.")
    if in_play.step == "ask":
        left = in_play.procedure.asks_before_close - in_play.game.asks
        times = {1: "once", 2: "twice"}.get(left, f"{left} times")
        raise Refusal("ask_first", f"Ask {times} more for other winners before you close.")
    require_wait_over(in_play.game)
    require_tray_agrees(in_play.game)
    return in_play.part


@command("part.closed", urgent=True)
def close_part(
    *, actor: Staff | None, game_id: int, part_id: int | None = None
) -> tuple[GameInPlay, Closing | None]:
    """Close the part in play and award its prizes.

    Where bingos are verified after the close, the first close only shuts out new bingos, and
    returns no closing.
    """
    in_play = require_in_play(game_id)
    game, part = in_play.game, _require_ready(in_play)
    if part_id not in (None, part.id):
        raise Refusal("part_closed", f"Play has moved on to {part.pattern}.")
    note(part=part.id, on_call=len(in_play.calls))
    if any(claim.status == Claim.Status.UNCHECKED for claim in in_play.claims):
        game.sealed = True
        game.save()
        note(sealed=True)
        return in_play, None
    winners = [claim for claim in in_play.standing if claim.part_id == part.id]
    rulings = {claim: in_play.rulings(claim) for claim in winners}
    closing = Closing.objects.create(
        part=part,
        at=clock.now(),
        actor=actor,
        turn=game.turn,
        log_length=game.log.count(),
        on_call=len(in_play.calls),
        carry_on=part.carry_on,
        waits_for_link=bool(game.link),
    )
    part.claims.filter(closing=None).update(closing=closing)
    _mark_bonuses(in_play, winners)
    consolation_to_come = _award_part(in_play, closing, rulings)
    pot_to_come = _award_lucky_pots(in_play, closing, rulings)
    _log_duplicates(actor, in_play, winners)
    stage = next_stage(
        part.carry_on,
        consolation_to_come=consolation_to_come,
        has_second_bingo=bool(part.second_bingo_cents),
        pot_to_come=pot_to_come,
    )
    move_on(in_play, part, Part.CarryOn.NONE if stage == "closed" else Part.CarryOn(stage))
    # A correction may have shown that a bingo which was refused had come first.
    notice_if_corrected(game)
    place_holds(part)
    settle_side_prizes(in_play.session)
    note(closing=closing.id, prizes=list(closing.prizes.values("number", "amount_cents")))
    return GameInPlay(game), closing


def _mark_bonuses(in_play: GameInPlay, winners: list[Claim]) -> None:
    for claim in winners:
        claim.bonus = in_play.game.bonus_for(claim.completed_on, in_play.calls)
        if claim.bonus:
            claim.save(update_fields=["bonus_times", "bonus_cents"])


def _with_outcome(rulings: Rulings, play: PotPlay, outcome: str) -> list[Claim]:
    return [claim for claim, on_pots in rulings.items() if on_pots[play].outcome == outcome]


def _award_part(in_play: GameInPlay, closing: Closing, rulings: Rulings) -> bool:
    """Award the part's own prize and its count pot. Return true if a consolation is to come."""
    part, claims = closing.part, {claim.id: claim for claim in rulings}
    play = in_play.count_pot(part)
    result = part_result(
        name=part.prize_plan.merchandise or part.pattern,
        cents=part.prize_at(in_play.game, in_play.calls),
        stage=part.carry_on,
        winners=list(claims),
        jackpot=pot_terms(play) if play else None,
        outcomes={claim.id: on_pots[play].outcome for claim, on_pots in rulings.items() if play},
        second_bingo_cents=part.second_bingo_cents,
    )
    if play:
        closing.pot_moves.add(*pot_play.complete(play))
        if not any(award.pot for award in result.awards):
            closing.pot_moves.add(*pot_play.go_unwon(play))
    for award in result.awards:
        winners = [claims[each] for each in award.claims]
        if play and award.pot:
            award_pot(
                closing, play, pot_play.win(play, unplayed_cents=result.unplayed_cents), winners
            )
        else:
            award_prize(closing, award.name, award.cents, winners, Purse.Kind(award.kind))
    return result.consolation_to_come


def _award_lucky_pots(in_play: GameInPlay, closing: Closing, rulings: Rulings) -> bool:
    """Award the lucky-number pots.

    Return true if a pot that must go has found no ticket holder, and play goes on for it.
    """
    play_on = False
    for play in in_play.lucky_pots_on(closing.part):
        closing.pot_moves.add(*pot_play.complete(play))
        if qualifiers := _with_outcome(rulings, play, "wins"):
            award_pot(closing, play, pot_play.win(play), qualifiers)
        elif _with_outcome(rulings, play, "needs_ticket") and in_play.must_go_here(
            play, closing.part
        ):
            play_on |= play.plan.cap.plays_on_for_a_ticket
    return play_on


def _log_duplicates(actor: Staff | None, in_play: GameInPlay, winners: list[Claim]) -> None:
    if has_duplicate([Winner(claim.player, claim.card) for claim in winners]):
        copies = [face for claim in winners for face in claim.faces if face.second_copy]
        faces = ", ".join(str(face.face_number) for face in copies)
        text = f"{in_play.game.name}: two cards of face {faces} won. The prize was divided by card."
        log_incident(actor=actor, session_id=in_play.session.id, kind="duplicate_card", text=text)


def move_on(in_play: GameInPlay, part: Part, carry_on: Part.CarryOn) -> None:
    """Move play to the part's carry-on, to the next part, or to the end of the game."""
    game, rules, now = in_play.game, in_play.session.rules, clock.now()
    first_close = not any(each.won_at for each in in_play.parts)
    part.carry_on, part.won_at = carry_on, part.won_at or now
    part.closed_at = None if carry_on else now
    part.save()
    game.asks, game.sealed = 0, False
    # A count that falls on this very ball has not yet been asked for on the next part.
    game.asked_on_call = min(game.asked_on_call, max(len(in_play.calls) - 1, 0))
    claims_wait = any(claim.part_id != part.id for claim in in_play.standing)
    needs_ball = rules.ball_between_parts and not carry_on
    needs_ball |= rules.ball_before_consolation and carry_on in SPENT
    game.ball_due = needs_ball and not claims_wait and bool(game.to_come)
    time_to_mark = game.won_in_precall and rules.bingo_in_precall == "stop_and_give_time_to_mark"
    if time_to_mark and first_close and in_play.open_parts:
        wait(game, rules.marking_minutes * 60)
    if not in_play.open_parts:
        game.status, game.ended_at, game.showing = Game.Status.FINISHED, now, None
    game.save()
