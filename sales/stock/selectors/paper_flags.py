"""These selectors find what is wrong with a session's paper, before it is played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from games.models import Game
from sales.stock.models.stock import Lot, PaperMove
from sales.stock.rules import Run, faces_on, merged, shared, spelled, without
from sales.stock.selectors.stock import Whereabouts, whereabouts
from sales.stock.shapes.stock import PaperFlag


@dataclass(frozen=True)
class _OnFloor:
    """This holds the numbers of one lot that are out in the session."""

    lot: Lot
    where: Whereabouts
    runs: list[Run]

    @property
    def faces(self) -> list[Run]:
        lot = self.lot
        if lot.first_face is None or lot.last_face is None:
            return []
        faces = lot.first_face, lot.last_face
        return [faces_on(run, numbers=lot.run, faces=faces) for run in self.runs]


def paper_flags(session_id: int, game: Game | None = None) -> list[PaperFlag]:
    """List the faults in the paper of a whole session, or of one game."""
    out = _on_floor(session_id)
    if game:
        out = [each for each in out if each.lot.product in game.products + game.tickets]
    if not out:
        return []
    unfinished = Game.objects.filter(session_id=session_id, status__in=Game.UNFINISHED)
    games = [each for each in unfinished.prefetch_related("papers__perm") if game in (None, each)]
    return [
        *(flag for each in out for flag in _wrong_perm(each.lot, games)),
        *(flag for each in out for flag in _wrong_colour(session_id, each.lot, games)),
        *(flag for a, b in combinations(out, 2) for flag in _duplicate_faces(a, b, games)),
        *(flag for each in out for flag in _overlaps(session_id, each)),
        *(flag for each in out for flag in _gaps(each)),
    ]


def _on_floor(session_id: int) -> list[_OnFloor]:
    issued = PaperMove.objects.filter(session_id=session_id).values("lot_id")
    found = []
    for lot in Lot.objects.filter(id__in=issued).select_related("perm").prefetch_related("moves"):
        where = whereabouts(lot.moves.all())
        here = (runs for (session, _), runs in where.out.items() if session == session_id)
        if runs := merged(run for each in here for run in each):
            found.append(_OnFloor(lot, where, runs))
    return found


def _named(games: Sequence[Game]) -> str:
    return games[0].name if len(games) == 1 else f"{games[0].name} and {len(games) - 1} more"


def _wrong_perm(lot: Lot, games: Sequence[Game]) -> Iterator[PaperFlag]:
    def perms(game: Game) -> list[str]:
        return [p.perm.name for p in game.papers.all() if p.perm and p.product == lot.product]

    wrong = [
        game for game in games if lot.perm and perms(game) and lot.perm.name not in perms(game)
    ]
    if wrong and lot.perm:
        yield PaperFlag(
            kind="wrong_perm",
            text=f"{lot} is perm {lot.perm.name}, but {_named(wrong)} will be verified on "
            f"{perms(wrong[0])[0]}. Take the paper back, or change the game's paper.",
        )


def _wrong_colour(session_id: int, lot: Lot, games: Sequence[Game]) -> Iterator[PaperFlag]:
    """Flag a lot whose colour matches none of its games.

    A book may be known by the colour of any one of its pages.
    """
    on_it = [game for game in games if lot.product in game.products]
    if not (lot.colour and on_it):
        return
    program = Game.objects.filter(session_id=session_id).values_list("products", "colour")
    if {lot.colour, ""}.isdisjoint(colour for on, colour in program if lot.product in on):
        yield PaperFlag(
            kind="wrong_colour",
            text=f"{lot} is {lot.colour}, but {on_it[0].name} will be announced on "
            f"{on_it[0].colour}. Take the paper back, or change the game's paper.",
        )


def _duplicate_faces(a: _OnFloor, b: _OnFloor, games: Sequence[Game]) -> Iterator[PaperFlag]:
    together = [game for game in games if {a.lot.product, b.lot.product} <= set(game.products)]
    twice = shared(a.faces, b.faces) if a.lot.perm_id == b.lot.perm_id else []
    if together and twice:
        yield PaperFlag(
            kind="duplicate_faces",
            text=f"Faces {spelled(twice)} are in {_named(together)} twice: on {a.lot}, and on "
            f"{b.lot}. Take one of them back.",
        )


def _overlaps(session_id: int, paper: _OnFloor) -> Iterator[PaperFlag]:
    twice = shared(paper.runs, paper.where.spoiled)
    for (one, ours), (other, theirs) in combinations(paper.where.out.items(), 2):
        if session_id in (one[0], other[0]):
            twice += shared(ours, theirs)
    if twice:
        yield PaperFlag(
            kind="overlap",
            text=f"{paper.lot}: numbers {spelled(merged(twice))} were issued when they were "
            "already out or spoiled. Check the numbers, and return the wrong entry.",
        )


def _gaps(paper: _OnFloor) -> Iterator[PaperFlag]:
    """Flag numbers that were passed over. Paper that went out and came back is not a gap."""
    reached = paper.lot.first_number, paper.runs[-1][1]
    if skipped := without([reached], [*paper.where.ever_issued, *paper.where.spoiled]):
        yield PaperFlag(
            kind="gap",
            text=f"{paper.lot}: numbers {spelled(skipped)} were passed over. "
            "Find them and issue them, or record them as spoiled.",
        )
