"""A bingo, from the shout to the last ask."""

from datetime import timedelta
from math import ceil

from games.models import Game, Part
from games.selectors.play import get_game
from hall import clock, runner
from hall.errors import Refusal
from hall.models import Staff
from hall.runner import command, note
from sales.services.balances import touch
from verification.models import Claim
from verification.selectors.claims import get_claim
from verification.selectors.table import Table
from verification.services import electronic, judging, levels
from verification.shapes.claims import Card, Proof

Status = Claim.Status

_NOT_PLAYING: dict[str, str] = {
    Game.Status.WAITING: "has not started",
    Game.Status.PRECALL: "is being pre-called; it takes claims when it resumes",
    Game.Status.SUSPENDED: "is suspended; resume it first",
    Game.Status.REOPENED: "has been reopened; resume it first",
}


def table_in_play(game_id: int) -> Table:
    game = get_game(game_id)
    if game.status != Game.Status.PLAYING:
        state = _NOT_PLAYING.get(game.status, "is over")
        raise Refusal("not_in_play", f"{game.name} {state}.", logged=True)
    note(session_id=game.session_id, game=game.id)
    return Table(game)


def require_wait_over(game: Game) -> None:
    left = (game.wait_until - clock.now()).total_seconds() if game.wait_until else 0
    if left > 0:
        raise Refusal("too_soon", f"Wait {ceil(left)} s more, so that the room has its time.")


def require_tray_agrees(game: Game) -> None:
    if game.tray_balls is not None:
        raise Refusal(
            "tray_differs",
            f"The tray holds {game.tray_balls} balls, and the board has {len(game.drawn)}. "
            "The tray prevails: fix the miscall, or count it again.",
        )


def wait(game: Game, seconds: int) -> None:
    """It never shortens a wait that is already running."""
    if seconds:
        until = clock.now() + timedelta(seconds=seconds)
        game.wait_until = max(until, game.wait_until or until)


def _open_claim(claim_id: int) -> tuple[Table, Claim]:
    table = table_in_play(get_claim(claim_id).part.game_id)
    for claim in table.claims:
        if claim.id == claim_id and claim.status != Status.WITHDRAWN:
            note(claim=claim_id)
            return table, claim
    raise Refusal("claim_settled", "That claim has been dealt with, and play has moved on.")


def part_claimed(table: Table, part_id: int | None) -> Part:
    allowed = table.open_parts if table.session.rules.parts_in_any_order else table.open_parts[:1]
    for part in allowed:
        if part_id in (None, part.id):
            return part
    if any(part.id == part_id for part in table.open_parts):
        raise Refusal("out_of_order", f"{allowed[0].pattern} must be won first.")
    raise Refusal("part_closed", "That part is closed. A manager can open a dispute.", logged=True)


def start_asks_again(table: Table, *, reopened: bool) -> None:
    game = table.game
    game.asks = 0
    game.ask_due |= reopened


def _reopen_if_due(table: Table) -> None:
    """Every bingo that was recognised is verified before a bad one reopens the part."""
    if table.game.ask_due and all(claim.status != Status.UNCHECKED for claim in table.claims):
        table.game.sealed = False


def _weigh(table: Table, claim: Claim) -> None:
    """Judge it, and carry the result into the closing procedure."""
    province, was = table.session.jurisdiction, claim.status
    judging.judge(table, claim)
    if claim.status == was:
        return
    if province.verifies_after_close:
        if claim.status == Status.INVALID:
            start_asks_again(table, reopened=True)
    elif claim.status == Status.VALID:
        start_asks_again(table, reopened=False)


def _verify(table: Table, claim: Claim) -> None:
    require_wait_over(table.game)
    _weigh(table, claim)
    claim.verified_at, claim.verified_entry = clock.now(), runner.current().number
    wait(table.game, table.session.jurisdiction.face_display_seconds)


def _read(
    table: Table, claim: Claim, card: Card | None, proof: Proof | None, approver: Staff | None
) -> None:
    if card and claim.dealt and card.face_number != claim.face_number:
        raise Refusal("other_face", f"That bingo was pressed for face {claim.face_number}.")
    if card:
        judging.read_card(table, claim, card, approver)
    if proof:
        rivals = [each for each in table.standing if each.part_id == claim.part_id]
        judging.read_proof(table, claim, proof, [each for each in rivals if each is not claim])
    if claim.dealt:
        electronic.show_account(table, claim, claim.dealt)
        touch(claim.dealt.account_id)
    if claim.squares:
        levels.require_level_paid_for(table, claim)
    shown = claim.receipts or any(
        each.receipts for each in table.claims if each.player == claim.player
    )
    if claim.squares and not shown and table.session.jurisdiction.needs_proof_of_purchase:
        raise Refusal(
            "proof_needed", "A bingo needs proof of purchase. Enter a receipt for this session."
        )


def _save(table: Table, claim: Claim) -> tuple[Table, Claim]:
    claim.save()
    _reopen_if_due(table)
    table.game.save()
    note(claim=claim.id, face=claim.face_number, status=claim.status, receipts=claim.receipts)
    return table, claim


@command("claim.declared", urgent=True)
def declare_claim(
    *,
    actor: Staff | None,
    game_id: int,
    part_id: int | None = None,
    card: Card | None = None,
    proof: Proof | None = None,
    approver: Staff | None = None,
) -> tuple[Table, Claim]:
    """A shout stops play at once. With its card, it is verified if the province does so now."""
    table = table_in_play(game_id)
    game = table.game
    part = part_claimed(table, part_id)
    if game.sealed:
        raise Refusal("part_closed", "The part is closed to new bingos.", logged=True)
    if game.ball_due:
        raise Refusal("ball_due", f"Another ball must be called before {part.pattern} can be won.")
    if not table.standing:
        game.asks = 0
    game.auto_call_seconds = None
    claim = Claim.objects.create(
        part=part, at=clock.now(), actor=actor, turn=game.turn, claimed_on=len(table.calls)
    )
    table.claims.append(claim)
    _read(table, claim, card, proof, approver)
    if card and not table.session.jurisdiction.verifies_after_close:
        _verify(table, claim)
    return _save(table, claim)


@command("claim.verified", urgent=True)
def verify_claim(
    *,
    actor: Staff | None,
    claim_id: int,
    card: Card | None = None,
    proof: Proof | None = None,
    approver: Staff | None = None,
) -> tuple[Table, Claim]:
    table, claim = _open_claim(claim_id)
    if claim.status != Status.UNCHECKED:
        raise Refusal("claim_settled", "That claim has already been verified.")
    if table.session.jurisdiction.verifies_after_close and not table.game.sealed:
        raise Refusal("not_closed", "Ask for other bingos and close the part before verifying.")
    _read(table, claim, card, proof, approver)
    if not claim.squares:
        raise Refusal("card_needed", "Enter the face number.")
    _verify(table, claim)
    return _save(table, claim)


@command("claim.amended", urgent=True)
def amend_claim(
    *,
    actor: Staff | None,
    claim_id: int,
    proof: Proof | None = None,
    changes: dict[str, object] | None = None,
) -> tuple[Table, Claim]:
    """What the checker finds after the face is up: its receipts, serial, state and player."""
    table, claim = _open_claim(claim_id)
    for name, value in (changes or {}).items():
        if name == "same_player_as":
            judging.mark_player(table, claim, value if isinstance(value, int) else None)
        else:
            setattr(claim, name, value)
    note(changes=changes)
    if proof is None and claim.receipts and "same_player_as" in (changes or {}):
        # Its ticket may now be another player's.
        proof = Proof(receipts=tuple(map(str, claim.receipts)), ticket_signed=claim.ticket_signed)
    _read(table, claim, None, proof, None)
    if claim.status != Status.UNCHECKED:
        if judging.is_repeat(table, claim):
            raise Refusal("card_repeated", f"Face {claim.face_number} has been claimed again.")
        _weigh(table, claim)
    return _save(table, claim)


@command("claim.withdrawn", urgent=True)
def withdraw_claim(*, actor: Staff | None, claim_id: int) -> tuple[Table, Claim]:
    """A shout with no card, or a mistyped face."""
    table, claim = _open_claim(claim_id)
    note(was=claim.status)
    if table.game.sealed and claim.status in Claim.STANDING:
        start_asks_again(table, reopened=True)
    claim.status = Status.WITHDRAWN
    return _save(table, claim)


@command("caller.asked", urgent=True)
def ask_for_claims(*, actor: Staff | None, game_id: int) -> Table:
    """With a bingo on the table this is one of the closing asks; without, it clears a stop."""
    table = table_in_play(game_id)
    game, province = table.game, table.session.jurisdiction
    if table.step == "verify":
        raise Refusal("claim_unchecked", "Verify or withdraw the bingo first.")
    if table.standing and game.asks < province.asks_before_close:
        game.asks += 1
        if game.asks == province.asks_before_close:
            wait(game, province.pause_before_close_seconds)
    game.asked_on_call, game.ask_due = len(table.calls), False
    game.save()
    note(asks=game.asks, on_call=game.asked_on_call)
    return table


def rework_claims(table: Table) -> None:
    """After a correction. The caller saves the game."""
    for claim in table.claims:
        claim.claimed_on = len(table.calls)
        checked = claim.status in (Status.VALID, Status.INVALID)
        if checked and not (claim.status == Status.INVALID and judging.is_repeat(table, claim)):
            _weigh(table, claim)
        claim.save()
    _reopen_if_due(table)
