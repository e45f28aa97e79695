"""These services sell to an account, and deal its faces once they are paid for."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from random import Random
from secrets import SystemRandom
from typing import Any

from django.db.models import Count, QuerySet

from core.commands import command, note
from core.errors import Refusal
from core.prepared import insert_values, prepared, prepared_values
from games.models import Game, GamePaper, Perm
from games.rules.faces import generate_faces, pack
from hall.staff.models import Staff
from sales.accounts.models import DealtFace
from sales.accounts.rules.dealing import next_numbers, sorted_numbers
from sales.accounts.selectors.dealt import faces_in_play
from sales.accounts.selectors.players import get_account, standing_purchases
from sales.accounts.services import deck
from sales.accounts.services.balances import refresh_devices, require_may_play, require_within_limit
from sales.accounts.services.devices import issue_pairing_code
from sales.till.models.sales import Sale, SaleLine
from sales.till.selectors.receipts import book_behind, lines_of
from sales.till.services.sell import sell
from sessions.models import Offer

FACE_COLUMNS = ("game", "account", "line", "unit", "number", "packed")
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
    """Sell to an account and deal its faces.

    `basket` holds the other arguments of `sell`. With `pair`, an account that has no device also
    gets a pairing code.
    """
    account = get_account(account_id)
    require_may_play(account)
    earlier = _purchases(account_id, session_id)
    basket["book_receipt"] = basket.get("book_receipt") or _receipt_to_show(earlier)
    sale = sell(
        actor=actor,
        session_id=session_id,
        player=account,
        electronic=True,
        balance_account=account.ledger_account if from_balance else "",
        **basket,
    )
    require_within_limit(account)
    faces = _deal(sale, earlier)
    note(session_id=session_id, account=account_id, receipt=sale.number, faces=faces)
    if pair and actor and not account.devices.in_use().exists():
        issue_pairing_code(actor=actor, account_id=account_id, renew=True)
    refresh_devices(account_id)
    return sale


@prepared
def _purchases(account_id: int, session_id: int) -> QuerySet[Sale]:
    return standing_purchases(account_id).filter(session_id=session_id)


def _receipt_to_show(sales: list[Sale]) -> int | None:
    """Choose the earlier receipt that a paper player would show, preferring one with a book."""
    with_book = (sale for sale in sales if sale.book_seen or book_behind(sale))
    return next(with_book, sales[0]).number if sales else None


@prepared_values
def _games_to_deal(session_id: int) -> QuerySet[Game, Any]:
    """Return the games in which faces can still be dealt.

    Nobody joins a game in progress, but a pre-called game sells until it resumes.
    """
    games = Game.objects.filter(session_id=session_id, status__in=Game.SELLING)
    return games.exclude(played_on="paper").values_list("id", "name", "dual")


@prepared_values
def _papers(session_id: int) -> QuerySet[GamePaper, Any]:
    papers = GamePaper.objects.filter(game__session_id=session_id)
    return papers.values_list("game", "product", "perm")


@prepared_values
def _faces_per_page(session_id: int) -> QuerySet[Offer, Any]:
    return Offer.objects.filter(session_id=session_id).values_list("code", "faces_per_page")


@prepared
def _perms(session_id: int) -> QuerySet[Perm]:
    used = GamePaper.objects.filter(game__session_id=session_id).values("perm")
    return Perm.objects.filter(id__in=used).only("dual", "first_number", "last_number", "checksum")


def _faces_held(sales: list[Sale]) -> Counter[int]:
    """Count the faces that these sales still have in each game."""
    if not sales:
        return Counter()
    faces = faces_in_play().filter(line__sale__in=sales)
    return Counter(dict(faces.order_by().values_list("game").annotate(Count("id"))))


def _deal(sale: Sale, earlier: list[Sale]) -> int:
    per_page = dict(_faces_per_page(sale.session_id))
    perms = {perm.id: perm for perm in _perms(sale.session_id)}
    paper: dict[int, dict[str, Perm | None]] = defaultdict(dict)
    for game_id, product, perm_id in _papers(sale.session_id):
        paper[game_id][product] = perms.get(perm_id)
    lines, held = lines_of(sale.id), _faces_held(earlier)
    rows = []
    for game_id, name, dual in _games_to_deal(sale.session_id):
        bought = [line for line in lines if line.product in paper[game_id]]
        more = sum(line.quantity * per_page[line.product] for line in bought)
        _require_room(sale, name, held[game_id], more)
        if more:
            places = [
                (line, unit)
                for line in bought
                for unit in range(line.quantity)
                for _ in range(per_page[line.product])
            ]
            rows += _face_rows(game_id, sale.player_id, places, paper[game_id], dual_game=dual)
    insert_values(DealtFace, FACE_COLUMNS, rows)
    return len(rows)


def deal_into(game: Game) -> None:
    """Deal faces to those who bought a game's paper before it joined the session.

    Call this inside a command.
    """
    if game.played_on == "paper":
        return
    per_page = dict(_faces_per_page(game.session_id))
    paper = {each.product: each.perm for each in game.papers.select_related("perm")}
    sold = SaleLine.objects.filter(
        sale__session=game.session_id, sale__electronic=True, sale__voided_at=None
    )
    places: dict[int | None, list[tuple[SaleLine, int]]] = defaultdict(list)
    for line in sold.filter(product__in=paper).exclude(faces__game=game).select_related("sale"):
        faces = range(per_page[line.product])
        places[line.sale.player_id] += [(line, unit) for unit in range(line.held) for _ in faces]
    for account_id, theirs in places.items():
        if theirs:
            rows = _face_rows(game.id, account_id, theirs, paper, dual_game=game.dual)
            insert_values(DealtFace, FACE_COLUMNS, rows)


def _require_room(sale: Sale, game: str, held: int, more: int) -> None:
    most = sale.session.rules.most_faces
    if more and held + more > most:
        raise Refusal(
            "too_many_faces",
            f"That would make {held + more} faces in {game}. One player can have {most} in a game.",
        )


def _face_rows(
    game_id: int,
    account_id: int | None,
    places: list[tuple[SaleLine, int]],
    paper: dict[str, Perm | None],
    *,
    dual_game: bool,
) -> list[tuple[object, ...]]:
    """Give a number and a face to each place, which is one unit of a line."""
    dealt, perms = deck.already_dealt(game_id), [perm for perm in paper.values() if perm]
    runs = [(perm.first_number, perm.last_number) for perm in perms]
    numbers = next_numbers(dealt.catch_up(), len(places), runs)
    is_dual = {product: perm.dual if perm else dual_game for product, perm in paper.items()}
    duals = [is_dual[line.product] for line, _ in places]
    faces = {
        dual: iter(dealt.take(_source(dual), duals.count(dual), perms)) for dual in (False, True)
    }
    return [
        (game_id, account_id, line.id, unit, number, next(faces[dual]))
        for (line, unit), number, dual in zip(places, numbers, duals, strict=True)
    ]


def _source(dual: bool) -> Iterator[deck.Drawn]:
    if dual or _seeded.get():
        return ((packed, sorted_numbers(packed)) for packed in random_faces(dual))
    return deck.single_faces()


def random_faces(dual: bool) -> Iterator[bytes]:
    while True:
        yield pack(generate_faces(1, dual=dual, rng=_seeded.get() or SystemRandom())[0])


@contextmanager
def dealing_by(dice: Random) -> Iterator[None]:
    """Deal faces from a seeded generator, so that the simulator can play the same night again."""
    token = _seeded.set(dice)
    try:
        yield
    finally:
        _seeded.reset(token)
