"""These commands take a bingo from the shout to the caller's last ask for other winners."""

from datetime import timedelta
from math import ceil

from core import clock, commands
from core.commands import command, note
from core.errors import Refusal
from games.linking import require_link_allows
from games.models import Game, Part
from games.selectors.play import balls_due_in_tray, get_game
from hall.staff.models import Staff
from sales.accounts.services.balances import refresh_devices
from verification.claims.models import Claim
from verification.claims.selectors.claims import get_claim
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.services import electronic, judging, levels
from verification.claims.shapes import Card, Proof

Status = Claim.Status

_NOT_PLAYING: dict[str, str] = {
    Game.Status.WAITING: "has not started",
    Game.Status.PRECALL: "is being pre-called; it takes claims when it resumes",
    Game.Status.SUSPENDED: "is suspended; resume it first",
    Game.Status.REOPENED: "has been reopened; resume it first",
}


def require_in_play(game_id: int) -> GameInPlay:
    """Return the game in play, or refuse if the game is not being played."""
    game = get_game(game_id)
    if game.status != Game.Status.PLAYING:
        state = _NOT_PLAYING.get(game.status, "is over")
        raise Refusal("not_in_play", f"{game.name} {state}.", logged=True)
    note(session_id=game.session_id, game=game.id)
    return GameInPlay(game)


def require_wait_over(game: Game) -> None:
    left = (game.wait_until - clock.now()).total_seconds() if game.wait_until else 0
    if left > 0:
        raise Refusal("too_soon", f"Wait {ceil(left)} s more, so that the room has its time.")


def require_tray_agrees(game: Game) -> None:
    if game.tray_balls is not None:
        called = balls_due_in_tray(game)
        raise Refusal(
            "tray_differs",
            f"The tray holds {game.tray_balls} balls, and the board has {called}. "
            "The tray prevails: fix the miscall, or count it again.",
        )


def wait(game: Game, seconds: int) -> None:
    """Make the game wait for `seconds`, without shortening a wait that is already running."""
    if seconds:
        until = clock.now() + timedelta(seconds=seconds)
        game.wait_until = max(until, game.wait_until or until)


def _open_claim(claim_id: int) -> tuple[GameInPlay, Claim]:
    in_play = require_in_play(get_claim(claim_id).part.game_id)
    for claim in in_play.claims:
        if claim.id == claim_id and claim.status != Status.WITHDRAWN:
            note(claim=claim_id)
            return in_play, claim
    raise Refusal("claim_settled", "That claim has been dealt with, and play has moved on.")


def part_claimed(in_play: GameInPlay, part_id: int | None) -> Part:
    """Return the part that a bingo is for, or refuse if that part cannot be won now."""
    allowed = (
        in_play.open_parts if in_play.session.rules.parts_in_any_order else in_play.open_parts[:1]
    )
    for part in allowed:
        if part_id in (None, part.id):
            return part
    if any(part.id == part_id for part in in_play.open_parts):
        raise Refusal("out_of_order", f"{allowed[0].pattern} must be won first.")
    raise Refusal("part_closed", "That part is closed. A manager can open a dispute.", logged=True)


def start_asks_again(in_play: GameInPlay, *, reopened: bool) -> None:
    game = in_play.game
    game.asks = 0
    game.ask_due |= reopened


def _reopen_if_due(in_play: GameInPlay) -> None:
    """Reopen the part after a bad bingo, but only once every other bingo has been verified."""
    if in_play.game.ask_due and all(claim.status != Status.UNCHECKED for claim in in_play.claims):
        in_play.game.sealed = False


def _judge_and_restart_asks(in_play: GameInPlay, claim: Claim) -> None:
    """Judge the claim, and start the caller's asks again if the verdict requires that."""
    province, was = in_play.procedure, claim.status
    judging.judge(in_play, claim)
    if claim.status == was:
        return
    if province.verifies_after_close:
        if claim.status == Status.INVALID:
            start_asks_again(in_play, reopened=True)
    elif claim.status == Status.VALID:
        start_asks_again(in_play, reopened=False)


def _verify(in_play: GameInPlay, claim: Claim) -> None:
    require_wait_over(in_play.game)
    _judge_and_restart_asks(in_play, claim)
    claim.verified_at, claim.verified_entry = clock.now(), commands.current().number
    wait(in_play.game, in_play.procedure.face_display_seconds)


def _take_evidence(
    in_play: GameInPlay,
    claim: Claim,
    card: Card | None,
    proof: Proof | None,
    approver: Staff | None,
) -> None:
    """Put the card and the proof of purchase on the claim, and refuse if proof is lacking."""
    if card and claim.dealt and card.face_number != claim.face_number:
        raise Refusal("other_face", f"That bingo was pressed for face {claim.face_number}.")
    if card:
        judging.read_card(in_play, claim, card, approver)
    needs_proof = in_play.session.jurisdiction.needs_proof_of_purchase
    if proof:
        rivals = [each for each in in_play.standing if each.part_id == claim.part_id]
        # A receipt that two players share proves the purchase of both, whoever has its ticket.
        others = [] if needs_proof else [each for each in rivals if each is not claim]
        judging.read_proof(in_play, claim, proof, others)
    if claim.dealt:
        electronic.show_account(in_play, claim, claim.dealt)
        refresh_devices(claim.dealt.account_id)
    if claim.squares:
        levels.require_level_paid_for(in_play, claim)
    shown = claim.receipts or any(
        each.receipts for each in in_play.claims if each.player == claim.player
    )
    if claim.squares and not shown and needs_proof:
        raise Refusal(
            "proof_needed", "A bingo needs proof of purchase. Enter a receipt for this session."
        )


def _save(in_play: GameInPlay, claim: Claim) -> tuple[GameInPlay, Claim]:
    claim.save()
    _reopen_if_due(in_play)
    in_play.game.save()
    note(claim=claim.id, face=claim.face_number, status=claim.status, receipts=claim.receipts)
    return in_play, claim


@command("claim.declared", urgent=True)
def declare_claim(
    *,
    actor: Staff | None,
    game_id: int,
    part_id: int | None = None,
    card: Card | None = None,
    proof: Proof | None = None,
    approver: Staff | None = None,
) -> tuple[GameInPlay, Claim]:
    """Record a shout, which stops play at once.

    If its card is given, the claim is verified now, unless the province verifies after the close.
    """
    in_play = require_in_play(game_id)
    game = in_play.game
    part = part_claimed(in_play, part_id)
    require_link_allows(game, "claim")
    if game.sealed:
        raise Refusal("part_closed", "The part is closed to new bingos.", logged=True)
    if game.ball_due:
        raise Refusal("ball_due", f"Another ball must be called before {part.pattern} can be won.")
    if not in_play.standing:
        game.asks = 0
    game.auto_call_seconds = None
    claim = Claim.objects.create(
        part=part, at=clock.now(), actor=actor, turn=game.turn, claimed_on=len(in_play.calls)
    )
    in_play.claims.append(claim)
    _take_evidence(in_play, claim, card, proof, approver)
    if card and not in_play.procedure.verifies_after_close:
        _verify(in_play, claim)
    return _save(in_play, claim)


@command("claim.verified", urgent=True)
def verify_claim(
    *,
    actor: Staff | None,
    claim_id: int,
    card: Card | None = None,
    proof: Proof | None = None,
    approver: Staff | None = None,
) -> tuple[GameInPlay, Claim]:
    in_play, claim = _open_claim(claim_id)
    if claim.status != Status.UNCHECKED:
        raise Refusal("claim_settled", "That claim has already been verified.")
    if in_play.procedure.verifies_after_close and not in_play.game.sealed:
        raise Refusal("not_closed", "Ask for other bingos and close the part before verifying.")
    _take_evidence(in_play, claim, card, proof, approver)
    if not claim.squares:
        raise Refusal("card_needed", "Enter the face number.")
    _verify(in_play, claim)
    return _save(in_play, claim)


@command("claim.amended", urgent=True)
def amend_claim(
    *,
    actor: Staff | None,
    claim_id: int,
    proof: Proof | None = None,
    changes: dict[str, object] | None = None,
) -> tuple[GameInPlay, Claim]:
    """Add what the checker finds after the face is shown: receipts, serial, state or player."""
    in_play, claim = _open_claim(claim_id)
    for name, value in (changes or {}).items():
        if name == "same_player_as":
            judging.mark_player(in_play, claim, value if isinstance(value, int) else None)
        else:
            setattr(claim, name, value)
    note(changes=changes)
    if proof is None and claim.receipts and "same_player_as" in (changes or {}):
        # Its ticket may now be another player's.
        proof = Proof(receipts=tuple(map(str, claim.receipts)), ticket_signed=claim.ticket_signed)
    _take_evidence(in_play, claim, None, proof, None)
    if claim.status != Status.UNCHECKED:
        if judging.is_repeat(in_play, claim):
            raise Refusal("card_repeated", f"Face {claim.face_number} has been claimed again.")
        _judge_and_restart_asks(in_play, claim)
    return _save(in_play, claim)


@command("claim.withdrawn", urgent=True)
def withdraw_claim(*, actor: Staff | None, claim_id: int) -> tuple[GameInPlay, Claim]:
    """Withdraw a shout that had no card, or a face that was mistyped."""
    in_play, claim = _open_claim(claim_id)
    note(was=claim.status)
    if in_play.game.sealed and claim.status in Claim.STANDING:
        start_asks_again(in_play, reopened=True)
    claim.status = Status.WITHDRAWN
    return _save(in_play, claim)


@command("caller.asked", urgent=True)
def ask_for_claims(*, actor: Staff | None, game_id: int) -> GameInPlay:
    """Record that the caller asked for bingos.

    While a bingo stands, this counts as one of the asks before the close. Otherwise it lets play go
    on after a stop.
    """
    in_play = require_in_play(game_id)
    game, province = in_play.game, in_play.procedure
    if in_play.step == "verify":
        raise Refusal("claim_unchecked", "Verify or withdraw the bingo first.")
    if in_play.standing and game.asks < province.asks_before_close:
        game.asks += 1
        if game.asks == province.asks_before_close:
            wait(game, province.pause_before_close_seconds)
    game.asked_on_call, game.ask_due = len(in_play.calls), False
    game.save()
    note(asks=game.asks, on_call=game.asked_on_call)
    return in_play


def rework_claims(in_play: GameInPlay) -> None:
    """Judge the open claims again after a ball is corrected. This does not save the game."""
    for claim in in_play.claims:
        claim.claimed_on = len(in_play.calls)
        checked = claim.status in (Status.VALID, Status.INVALID)
        if checked and not (claim.status == Status.INVALID and judging.is_repeat(in_play, claim)):
            _judge_and_restart_asks(in_play, claim)
        claim.save()
    _reopen_if_due(in_play)
