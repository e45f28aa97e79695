"""These selectors read dealt faces, and the calls that their players have acknowledged."""

from collections.abc import Sequence

from django.db.models import F, QuerySet

from games.models import Face, Game
from sales.accounts.models import Acknowledgement, DealtFace


def faces_in_play() -> QuerySet[DealtFace]:
    """Return the dealt faces that have not been voided, refunded or traded in."""
    held = F("line__quantity") - F("line__returned") - F("line__traded")
    return DealtFace.objects.filter(line__sale__voided_at=None, unit__lt=held)


def dealt_face(game: Game, number: int, *, surely: bool = False) -> DealtFace | None:
    """Return the dealt face with this number, or None.

    Paper that was swapped in after the deal may have the number too. The paper then comes first,
    unless `surely` is set.
    """
    face = DealtFace.objects.filter(game=game, number=number).first()
    paper = Face.objects.filter(perm__in=game.papers.values("perm"), number=number)
    return face if face and (surely or not paper.exists()) else None


def has_acknowledged(account_id: int, game_id: int, calls: Sequence[int]) -> bool:
    pressed = Acknowledgement.objects.filter(account=account_id, game=game_id).first()
    return (pressed.calls if pressed else []) == list(calls)
