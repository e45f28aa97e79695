"""These services do what a player asks at a device: daub, claim and buy."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.commands import command, note
from core.errors import Refusal, TooFast
from core.unaudited import light_write
from floor.calling.selectors.play import can_stop_precall
from floor.calling.services.precall_bingo import end_precall
from floor.stage.selectors import the_stage
from games.models import Part
from games.rules.faces import check_face
from games.selectors.play import get_game
from sales.accounts.models import Acknowledgement, DealtFace
from sales.accounts.selectors.dealt import faces_in_play
from sales.accounts.selectors.devices import player_on
from sales.accounts.services.dealing import sell_to_account
from sales.till.models.sales import Sale
from verification.claims.models import Claim
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.services import claims, electronic, judging
from verification.claims.shapes import UNACKNOWLEDGED, Card

FALSE_BINGOS_A_GAME = 3


def _no_faces() -> Refusal:
    return Refusal("no_faces", "You have no faces in this game.")


def acknowledge(*, account_id: int, game_id: int, calls: Sequence[int]) -> None:
    """Store the calls as the device sent them. They count only while they equal the record."""
    theirs: dict[str, Any] = {"account_id": account_id, "game_id": game_id}
    with light_write():
        if not Acknowledgement.objects.filter(**theirs).update(calls=list(calls)):
            if not DealtFace.objects.filter(**theirs).exists():
                raise _no_faces()
            Acknowledgement.objects.update_or_create(
                account_id=account_id, game_id=game_id, defaults={"calls": list(calls)}
            )


@command("device.bingo", urgent=True)
def claim_bingo(
    *,
    actor: None = None,
    device_id: int,
    game_id: int,
    calls: Sequence[int],
    part_id: int | None = None,
) -> None:
    """Claim every face that wins, or else the nearest to a win. A second press adds nothing.

    `calls` repeats the last Daub, which may still be on its way.
    """
    account_id = player_on(device_id).account_id
    note(device=device_id, account=account_id)
    faces = list(faces_in_play().filter(account=account_id, game=game_id))
    if not faces:
        raise _no_faces()
    acknowledge(account_id=account_id, game_id=game_id, calls=calls)
    if can_stop_precall(game := get_game(game_id), the_stage().game_id):
        _stop_precall(GameInPlay(game), faces)
    in_play = claims.require_in_play(game_id)
    part = claims.part_claimed(in_play, part_id)
    own = {face.id for face in faces}
    standing = {(each.part_id, each.dealt_id) for each in in_play.standing if each.dealt_id in own}
    parts = in_play.open_parts if in_play.session.rules.parts_in_any_order else [part]
    # Where bingos are verified after the close, the player has until then to press Daub.
    wins = _wins_once_daubed if in_play.session.jurisdiction.verifies_after_close else _wins
    wanted = [(each, face) for each in parts for face in faces if wins(in_play, each, face)]
    if not wanted and not standing:
        nearest = min(faces, key=lambda face: _squares_needed(in_play, part, face))
        _throttle(in_play, part, nearest)
        wanted = [(part, nearest)]
    for each, face in wanted:
        if (each.id, face.id) not in standing:
            card = Card.model_construct(face_number=face.number, electronic=True)
            claims.declare_claim(actor=None, game_id=game_id, part_id=each.id, card=card)


def _stop_precall(in_play: GameInPlay, faces: Sequence[DealtFace]) -> None:
    """Stop the pre-call, but only for a true bingo, since that takes the cards off sale."""
    part = in_play.parts[0]
    if not any(_wins(in_play, part, face) for face in faces):
        nearest = min(faces, key=lambda face: _squares_needed(in_play, part, face))
        reason = _trial(in_play, part, nearest).reason
        raise Refusal("not_a_bingo", f"That is not a bingo, so the pre-call goes on. {reason}")
    end_precall(in_play)


def _squares_needed(in_play: GameInPlay, part: Part, face: DealtFace) -> int:
    return check_face(face.squares, part.ways, in_play.calls).missing.bit_count()


def _trial(in_play: GameInPlay, part: Part, face: DealtFace) -> Claim:
    """Return an unsaved claim with the verdict that this face would get."""
    trial = Claim(part=part, dealt=face, face_number=face.number, squares=face.squares)
    electronic.show_account(in_play, trial, face)
    judging.judge(in_play, trial)
    return trial


def _wins(in_play: GameInPlay, part: Part, face: DealtFace) -> bool:
    return not _squares_needed(in_play, part, face) and not _trial(in_play, part, face).reason


def _wins_once_daubed(in_play: GameInPlay, part: Part, face: DealtFace) -> bool:
    complete = not _squares_needed(in_play, part, face)
    return complete and _trial(in_play, part, face).reason in ("", UNACKNOWLEDGED)


def _throttle(in_play: GameInPlay, part: Part, face: DealtFace) -> None:
    """Refuse too many false bingos. A true bingo never comes here, so is never held back."""
    false = Claim.objects.filter(part__game=in_play.game, dealt__account=face.account_id).exclude(
        status__in=Claim.STANDING
    )
    if false.count() >= FALSE_BINGOS_A_GAME:
        why = _trial(in_play, part, face).reason
        raise TooFast("false_bingos", f"That is not a bingo, so the game was not stopped. {why}")


@command("device.purchase")
def buy(
    *,
    actor: None = None,
    device_id: int,
    session_id: int,
    total_cents: int,
    items: Mapping[str, int] | None = None,
    packages: Mapping[str, int] | None = None,
    trade_ins: Mapping[str, int] | None = None,
) -> Sale:
    note(session_id=session_id, device=device_id)
    return sell_to_account(
        actor=None,
        account_id=player_on(device_id).account_id,
        session_id=session_id,
        from_balance=True,
        total_cents=total_cents,
        items=items,
        packages=packages,
        trade_ins=trade_ins,
    )
