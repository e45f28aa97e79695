"""Closing a part: who wins what, how its pots move, and what is played next."""

from games.models import Game, Part
from hall import clock
from hall.errors import Refusal
from hall.models import Staff
from hall.runner import command, note
from progressives.models import PotPlay
from progressives.rules.winning import Ruling
from progressives.services import play as pots
from sessions.services.incidents import log_incident
from verification.models import Claim, Closing, Purse
from verification.rules.awards import part_result
from verification.rules.shares import Winner, has_duplicate
from verification.selectors.evidence import pot_terms
from verification.selectors.table import Table
from verification.services.claims import require_tray_agrees, require_wait_over, table_in_play, wait
from verification.services.doubts import notice_if_corrected
from verification.services.purses import award_pot, award_prize, place_holds

Rulings = dict[Claim, dict[PotPlay, Ruling]]


def _require_ready(table: Table) -> Part:
    if not table.standing or table.part is None:
        raise Refusal("no_winner", "There is no bingo to close on.")
    if table.step == "verify":
        raise Refusal("claim_unchecked", "Verify or withdraw each bingo first.")
    if table.step == "ask":
        left = table.session.jurisdiction.asks_before_close - table.game.asks
        times = {1: "once", 2: "twice"}.get(left, f"{left} times")
        raise Refusal("ask_first", f"Ask {times} more for other winners before you close.")
    require_wait_over(table.game)
    require_tray_agrees(table.game)
    return table.part


@command("part.closed", urgent=True)
def close_part(
    *, actor: Staff | None, game_id: int, part_id: int | None = None
) -> tuple[Table, Closing | None]:
    """Where bingos are verified after the close, the first close only shuts out new ones."""
    table = table_in_play(game_id)
    game, part = table.game, _require_ready(table)
    if part_id not in (None, part.id):
        raise Refusal("part_closed", f"Play has moved on to {part.pattern}.")
    note(part=part.id, on_call=len(table.calls))
    if any(claim.status == Claim.Status.UNCHECKED for claim in table.claims):
        game.sealed = True
        game.save()
        note(sealed=True)
        return table, None
    winners = [claim for claim in table.standing if claim.part_id == part.id]
    rulings = {claim: table.rulings(claim) for claim in winners}
    closing = Closing.objects.create(
        part=part,
        at=clock.now(),
        actor=actor,
        turn=game.turn,
        log_length=game.log.count(),
        on_call=len(table.calls),
        carry_on=part.carry_on,
    )
    part.claims.filter(closing=None).update(closing=closing)
    consolation_to_come = _award_part(table, closing, rulings)
    pot_to_come = _award_lucky_pots(table, closing, rulings)
    _log_duplicates(actor, table, winners)
    carry_on = Part.CarryOn.POT if pot_to_come else Part.CarryOn.NONE
    move_on(table, part, Part.CarryOn.CONSOLATION if consolation_to_come else carry_on)
    # A correction may have shown that a bingo which was refused had come first.
    notice_if_corrected(game)
    place_holds(part)
    note(closing=closing.id, prizes=list(closing.prizes.values("number", "amount_cents")))
    return Table(game), closing


def _with_outcome(rulings: Rulings, play: PotPlay, outcome: str) -> list[Claim]:
    return [claim for claim, on_pots in rulings.items() if on_pots[play].outcome == outcome]


def _award_part(table: Table, closing: Closing, rulings: Rulings) -> bool:
    """The part's own prize, and its count pot. True if the consolation is still to be played."""
    part, claims = closing.part, {claim.id: claim for claim in rulings}
    play = table.count_pot(part)
    result = part_result(
        name=part.prize_plan.merchandise or part.pattern,
        cents=part.prize_cents or 0,
        stage=part.carry_on,
        winners=list(claims),
        jackpot=pot_terms(play) if play else None,
        outcomes={claim.id: on_pots[play].outcome for claim, on_pots in rulings.items() if play},
    )
    if play:
        closing.pot_moves.add(*pots.complete(play))
        if not any(award.pot for award in result.awards):
            closing.pot_moves.add(*pots.go_unwon(play))
    for award in result.awards:
        winners = [claims[each] for each in award.claims]
        if play and award.pot:
            award_pot(closing, play, pots.win(play, unplayed_cents=result.unplayed_cents), winners)
        else:
            award_prize(closing, award.name, award.cents, winners, Purse.Kind(award.kind))
    return result.consolation_to_come


def _award_lucky_pots(table: Table, closing: Closing, rulings: Rulings) -> bool:
    """True if a pot that must go has found no ticket holder, and play goes on for it."""
    play_on = False
    for play in table.lucky_pots:
        closing.pot_moves.add(*pots.complete(play))
        if qualifiers := _with_outcome(rulings, play, "wins"):
            award_pot(closing, play, pots.win(play), qualifiers)
        elif _with_outcome(rulings, play, "needs_ticket") and table.must_go_here(
            play, closing.part
        ):
            play_on |= play.plan.must_go_without_ticket == "play_on"
    return play_on


def _log_duplicates(actor: Staff | None, table: Table, winners: list[Claim]) -> None:
    if has_duplicate([Winner(claim.player, claim.card) for claim in winners]):
        faces = ", ".join(str(claim.face_number) for claim in winners if claim.second_copy)
        text = f"{table.game.name}: two cards of face {faces} won. The prize was divided by card."
        log_incident(actor=actor, session_id=table.session.id, kind="duplicate_card", text=text)


def move_on(table: Table, part: Part, carry_on: Part.CarryOn) -> None:
    """To the part's carry-on, the next part, or the end of the game."""
    game, rules, now = table.game, table.session.rules, clock.now()
    first_close = not any(each.won_at for each in table.parts)
    part.carry_on, part.won_at = carry_on, part.won_at or now
    part.closed_at = None if carry_on else now
    part.save()
    game.asks, game.sealed = 0, False
    # A count that falls on this very ball has not yet been asked for on the next part.
    game.asked_on_call = min(game.asked_on_call, max(len(table.calls) - 1, 0))
    claims_wait = any(claim.part_id != part.id for claim in table.standing)
    needs_ball = rules.ball_between_parts and not carry_on
    needs_ball |= rules.ball_before_consolation and carry_on == Part.CarryOn.CONSOLATION
    game.ball_due = needs_ball and not claims_wait and len(table.calls) < 75
    time_to_mark = game.won_in_precall and rules.bingo_in_precall == "stop_and_give_time_to_mark"
    if time_to_mark and first_close and table.open_parts:
        wait(game, rules.marking_minutes * 60)
    if not table.open_parts:
        game.status, game.ended_at, game.showing = Game.Status.FINISHED, now, None
    game.save()
