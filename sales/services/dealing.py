"""Selling to an account, and dealing its faces once they are paid for."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from random import Random
from secrets import SystemRandom
from typing import Any

from django.db.models import Count, Max

from games.models import Face, Game, GamePaper
from games.rules.faces import generate_faces, pack
from hall.errors import Refusal
from hall.models import Staff
from hall.runner import command, note
from sales.models import DealtFace, Sale
from sales.rules.dealing import likeness, next_number
from sales.selectors.dealt import faces_in_play
from sales.selectors.players import get_account, standing_purchases
from sales.selectors.receipts import book_behind
from sales.services.balances import require_may_play, require_within_limit, touch
from sales.services.devices import issue_pairing_code
from sales.services.sell import sell

_seeded: ContextVar[Random | None] = ContextVar("seeded", default=None)


@command("sale.dealt")
def sell_to_account(
    *,
    actor: Staff | None,
    account_id: int,
    session_id: int,
    from_balance: bool,
    pair: bool = False,
    **basket: Any,
) -> Sale:
    """`basket` is what `sell` takes. With `pair`, an account that has no device gets a code."""
    account = get_account(account_id)
    require_may_play(account)
    basket["book_receipt"] = basket.get("book_receipt") or _receipt_to_show(account_id, session_id)
    sale = sell(
        actor=actor,
        session_id=session_id,
        player=account,
        electronic=True,
        balance_account=account.ledger_account if from_balance else "",
        **basket,
    )
    require_within_limit(account)
    note(session_id=session_id, account=account_id, receipt=sale.number, faces=_deal(sale))
    if pair and actor and not account.devices.filter(ended_at=None).exists():
        issue_pairing_code(actor=actor, account_id=account_id, renew=True)
    touch(account_id)
    return sale


def _receipt_to_show(account_id: int, session_id: int) -> int | None:
    """The account remembers what a paper player would show: best, a receipt with a book."""
    sales = list(standing_purchases(account_id).filter(session=session_id))
    with_book = (sale for sale in sales if sale.book_seen or book_behind(sale))
    return next(with_book, sales[0]).number if sales else None


def _deal(sale: Sale) -> int:
    """Nobody joins a game in progress, but a pre-called one sells until it resumes."""
    per_page = dict(sale.session.offers.values_list("code", "faces_per_page"))
    papers = GamePaper.objects.filter(
        game__session=sale.session, game__status__in=Game.SELLING
    ).exclude(game__played_on="paper")
    papers_of: dict[Game, list[GamePaper]] = {}
    for paper in papers.select_related("game", "perm"):
        papers_of.setdefault(paper.game, []).append(paper)
    lines = list(sale.lines.all())
    theirs = faces_in_play().filter(account=sale.player_id, game__session=sale.session)
    held = Counter(dict(theirs.order_by().values_list("game").annotate(Count("id"))))
    dealt = []
    for game, its_papers in papers_of.items():
        duals = {paper.product: paper.perm.dual for paper in its_papers}
        bought = [line for line in lines if line.product in duals]
        more = sum(line.quantity * per_page[line.product] for line in bought)
        _require_room(sale, game, held[game.id], more)
        faces = [
            DealtFace(game=game, account_id=sale.player_id or 0, line=line, unit=unit)
            for line in bought
            for unit in range(line.quantity)
            for _ in range(per_page[line.product])
        ]
        if faces:
            _fill(game, its_papers, faces, duals)
            dealt += faces
    return len(DealtFace.objects.bulk_create(dealt))


def _require_room(sale: Sale, game: Game, held: int, more: int) -> None:
    most = sale.session.rules.most_faces
    if more and held + more > most:
        raise Refusal(
            "too_many_faces",
            f"That would make {held + more} faces in {game.name}. "
            f"One player can have {most} in a game.",
        )


def _fill(
    game: Game, papers: list[GamePaper], faces: list[DealtFace], duals: dict[str, bool]
) -> None:
    runs = [(paper.perm.first_number, paper.perm.last_number) for paper in papers]
    on_paper = [_likenesses(paper.perm_id, paper.perm.checksum) for paper in papers]
    number = game.dealt.aggregate(last=Max("number"))["last"]
    for face in faces:
        face.number = number = next_number(number, runs)
    taken: set[bytes] = set()
    while faces:
        for face in faces:
            for packed in random_faces(duals[face.line.product]):
                like = likeness(packed)
                if not any(like in each for each in (taken, *on_paper)):
                    face.packed, face.likeness = packed, like
                    taken.add(like)
                    break
        earlier = game.dealt.filter(likeness__in=[face.likeness for face in faces])
        repeats = {bytes(each) for each in earlier.values_list("likeness", flat=True)}
        faces = [face for face in faces if face.likeness in repeats]


def random_faces(dual: bool) -> Iterator[bytes]:
    while True:
        yield pack(generate_faces(1, dual=dual, rng=_seeded.get() or SystemRandom())[0])


@contextmanager
def dealing_by(dice: Random) -> Iterator[None]:
    """For the robots' own faces, so that a seed always plays the same night."""
    token = _seeded.set(dice)
    try:
        yield
    finally:
        _seeded.reset(token)


# The checksum is in the key because a restore can give an id to another perm.
@lru_cache(maxsize=16)
def _likenesses(perm_id: int, _checksum: str) -> frozenset[bytes]:
    rows = Face.objects.filter(perm=perm_id).values_list("packed", flat=True)
    return frozenset(likeness(bytes(packed)) for packed in rows)
