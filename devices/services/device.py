"""These services do what a player asks at a device: daub, claim and buy."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from core.commands import command, note
from core.errors import Refusal, TooFast
from core.unaudited import light_write
from floor.calling.selectors.play import can_stop_precall
from floor.calling.services.precall_bingo import end_precall
from floor.stage.selectors import the_stage
from games.models import Part
from games.selectors.play import get_game
from sales.accounts.models import Acknowledgement, DealtFace
from sales.accounts.selectors.dealt import faces_in_play
from sales.accounts.selectors.devices import player_on
from sales.accounts.services.dealing import sell_to_account
from sales.till.models.sales import Sale
from sales.till.selectors.receipts import lines_of
from verification.claims.models import Claim
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.services import claims, electronic, judging
from verification.claims.shapes import UNACKNOWLEDGED, Card, FurtherFace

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
    standing = {
        (each.part_id, face.dealt_id)
        for each in in_play.standing
        for face in each.faces
        if face.dealt_id in own
    }
    parts = in_play.open_parts if in_play.session.rules.parts_in_any_order else [part]
    # Where bingos are verified after the close, the player has until then to press Daub.
    excused = ("", UNACKNOWLEDGED) if in_play.procedure.verifies_after_close else ("",)
    wanted = [
        (each, bingo)
        for each in parts
        for bingo in _bingos(
            in_play, each, [face for face in faces if (each.id, face.id) not in standing], excused
        )
    ]
    if not wanted and not standing:
        nearest = _nearest(in_play, part, faces)
        _throttle(in_play, part, nearest)
        wanted = [(part, nearest)]
    for each, (first, *others) in wanted:
        more = tuple(FurtherFace.of_device(face.number) for face in others)
        card = Card.model_construct(face_number=first.number, electronic=True, more_faces=more)
        claims.declare_claim(actor=None, game_id=game_id, part_id=each.id, card=card)


def _stop_precall(in_play: GameInPlay, faces: Sequence[DealtFace]) -> None:
    """Stop the pre-call, but only for a true bingo, since that takes the cards off sale."""
    part = in_play.parts[0]
    if not _bingos(in_play, part, faces):
        reason = _why_not(in_play, part, _nearest(in_play, part, faces))
        raise Refusal("not_a_bingo", f"That is not a bingo, so the pre-call goes on. {reason}")
    end_precall(in_play)


def _nearest(in_play: GameInPlay, part: Part, faces: Sequence[DealtFace]) -> list[DealtFace]:
    """Return as many faces as the part needs, those nearest to the pattern."""
    calls = in_play.calls
    ranked = sorted(faces, key=lambda f: part.check_face(f.squares, calls).missing.bit_count())
    return ranked[: part.faces]


def _why_not(in_play: GameInPlay, part: Part, faces: Sequence[DealtFace]) -> str:
    """Return why a claim on these faces would be refused, or "" if it would be good."""
    trial, *others = (
        Claim(part=part, dealt=face, face_number=face.number, squares=face.squares)
        for face in faces
    )
    trial.keep_faces(others)
    electronic.show_account(in_play, trial, faces[0])
    judging.judge(in_play, trial)
    return trial.reason


def _bingos(
    in_play: GameInPlay, part: Part, faces: Sequence[DealtFace], excused: Sequence[str] = ("",)
) -> list[list[DealtFace]]:
    """Return the faces that win, as so many to a bingo as the part needs, the earliest first."""
    calls, singly = in_play.calls, copy(part)
    singly.faces = 1
    good = {
        face: call
        for face in faces
        if (call := part.check_face(face.squares, calls).completed_on) is not None
        and _why_not(in_play, singly, [face]) in excused
    }
    ranked, size = sorted(good, key=good.__getitem__), part.faces
    return [ranked[at : at + size] for at in range(0, len(ranked) - size + 1, size)]


def _throttle(in_play: GameInPlay, part: Part, faces: Sequence[DealtFace]) -> None:
    """Refuse too many false bingos. A true bingo never comes here, so is never held back."""
    theirs = Claim.objects.filter(part__game=in_play.game, dealt__account=faces[0].account_id)
    if theirs.exclude(status__in=Claim.STANDING).count() >= FALSE_BINGOS_A_GAME:
        why = _why_not(in_play, part, faces)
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
    sale = sell_to_account(
        actor=None,
        account_id=player_on(device_id).account_id,
        session_id=session_id,
        from_balance=True,
        total_cents=total_cents,
        items=items,
        packages=packages,
        trade_ins=trade_ins,
    )
    for line in lines_of(sale.id):
        if line.is_goods:
            raise Refusal("not_sold", f"{line.name} is sold only at the till.")
    return sale
