"""This module deals faces to the robot players, and decides when they shout."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import and_

from django.db.models import F, Q
from django.db.models.functions import Coalesce

from demo.robots.cast import Cast
from demo.robots.regulars import robot_devices
from demo.robots.witness import Shout
from games.models import Game, Part
from games.rules.faces import Squares, generate_faces
from games.rules.patterns import CENTRE, squares
from games.rules.record import BALLS
from games.selectors.paper import faces_of
from sales.accounts.selectors.dealt import faces_in_play
from sales.till.models.floor_sales import FloorLine
from sales.till.models.sales import Sale, SaleLine, SoldAs
from sessions.models.catalogue import ProductKind
from verification.claims.models import Claim
from verification.claims.selectors.game_in_play import GameInPlay

LATE_CHANCE = 0.06  # This share of winning faces is noticed a ball or two late.
FALSE_CHANCE = 0.006  # This is the chance, on each ball, of a shout without a bingo.
FIRST_FALSE_BALL = 10
FIRST_UNKNOWN_FACE = 500_001


def _sheets(cast: Cast, game: Game) -> Iterator[tuple[int, str, int, frozenset[str]]]:
    """Yield who holds this game's paper: first receipt, product, quantity, and their tickets."""
    sold = SaleLine.objects.filter(
        Q(product__in=[*game.products, *game.tickets]) | Q(kind=ProductKind.REGULAR_BOOK),
        sale__session=game.session_id,
        sale__voided_at=None,
        sale__electronic=False,
    ).annotate(
        receipt=Coalesce("sale__first_sale__number", "sale__number"),
        left=F("quantity") - F("returned") - F("traded"),
    )
    held = list(sold.filter(left__gt=0).values_list("receipt", "product", "kind", "left", "missed"))
    books = {receipt for receipt, _, kind, *_ in held if kind == ProductKind.REGULAR_BOOK}
    tickets: dict[int, frozenset[str]] = defaultdict(frozenset)
    for receipt, product, *_ in held:
        if product in game.tickets and receipt in books:
            tickets[receipt] |= {product}
    for receipt, product, _, quantity, missed in held:
        if product in game.products and game.name not in missed:
            yield receipt, product, quantity, tickets[receipt]
    on_floor = FloorLine.objects.filter(
        report__session=game.session_id, report__voided_at=None, product__in=game.products
    ).exclude(sold_as=SoldAs.TRADE_IN)
    dice, buyers = cast.dice("floor", game.id), sorted(books)
    for product, quantity in on_floor.order_by("id").values_list("product", "quantity"):
        for receipt in dice.choices(buyers, k=quantity) if buyers else []:
            yield receipt, product, 1, tickets[receipt]


def _deal(cast: Cast, game: Game) -> list[Shout]:
    """Deal real faces of the game's perms, none twice. Sales past a perm's size get none.

    Paper with no perm gets faces that are made up here, and that the hall has never seen.
    """
    perms = dict(game.papers.values_list("product", "perm_id"))
    per_page = dict(game.session.offers.values_list("code", "faces_per_page"))
    sheets = [] if game.played_on == "devices" else list(_sheets(cast, game))
    dice, cards = cast.dice("deal", game.id), []
    faces: dict[int | None, dict[int, Squares]]
    faces = {perm: faces_of(perm) for perm in set(perms.values()) if perm}
    unknown = sum(count * per_page[code] for _, code, count, _ in sheets if perms[code] is None)
    made_up = generate_faces(unknown, dual=game.dual, rng=dice)
    faces[None] = dict(enumerate(made_up, start=FIRST_UNKNOWN_FACE))
    decks = {perm: list(held) for perm, held in faces.items()}
    for receipt, product, quantity, tickets in sheets:
        perm = perms[product]
        for _ in range(min(quantity * per_page[product], len(decks[perm]))):
            number = decks[perm].pop(dice.randrange(len(decks[perm])))
            cards.append(
                Shout(receipt, product, number, faces[perm][number], tickets, no_perm=not perm)
            )
    return cards


def first_receipt(sale: Sale) -> int:
    """Return the receipt by which the robots know a player."""
    return (sale.first_sale or sale).number


def _on_devices(game: Game) -> list[Shout]:
    """Return the faces on robots' devices. A visitor's faces are left for the visitor to claim."""
    devices = dict(robot_devices(game.session_id).values_list("account_id", "id"))
    sold = SaleLine.objects.filter(sale__session=game.session_id, product__in=game.tickets)
    tickets: dict[int | None, frozenset[str]] = defaultdict(frozenset)
    for account, product in sold.values_list("sale__player", "product"):
        tickets[account] |= {product}
    faces = faces_in_play().filter(game=game, account__in=list(devices))
    return [
        Shout(
            first_receipt(face.line.sale),
            face.line.product,
            face.number,
            face.squares,
            tickets[face.account_id],
            device=devices[face.account_id],
        )
        for face in faces.select_related("line__sale__first_sale").order_by("id")
    ]


def _as_bingos(cards: list[Shout], part: Part, calls: Sequence[int]) -> list[Shout]:
    """Gather each player's complete faces into as many as the part needs, the earliest first."""
    if part.faces == 1:
        return cards
    by_player = defaultdict(list)
    for card in sorted(cards, key=lambda c: part.check_face(c.squares, calls).completed_on or 0):
        by_player[card.receipt].append(card)
    return [
        replace(theirs[at], others=tuple(theirs[at + 1 : at + part.faces]))
        for theirs in by_player.values()
        for at in range(0, len(theirs) - part.faces + 1, part.faces)
    ]


def _key(face: Claim) -> tuple[int | None, bool]:
    return face.face_number, face.dealt_id is not None


def _cards_by_number(cards: Sequence[Shout]) -> dict[int, dict[int, int]]:
    """Return, for each number and each square, the set of cards that have that number there."""
    holding: dict[int, dict[int, int]] = {ball: defaultdict(int) for ball in BALLS}
    # A loop over thousands of cards is slow. So one square's numbers are packed into bytes, and
    # translated into the digits of a binary integer: 1 where the card has the number.
    for square, held in enumerate(zip(*(card.squares for card in reversed(cards)), strict=True)):
        for side in (0, -1) if square != CENTRE else ():
            numbers = bytes([each[side] for each in held])
            for number in set(numbers):
                digits = b"0" * number + b"1" + b"0" * (255 - number)
                holding[number][square] |= int(numbers.translate(digits), 2)
    return holding


class Room:
    """A room holds every card in one game. A set of cards is an integer with a bit for each."""

    def __init__(self, cast: Cast, game: Game) -> None:
        self.cast, self._calling = cast, game.calling
        paper = _deal(cast, game)
        # A device shows its player a bingo, so only paper is ever late or mistaken.
        self.cards, self._on_paper = paper + _on_devices(game), len(paper)
        self._holding = _cards_by_number(self.cards)
        self._ways: dict[int, list[int]] = {}

    def _complete(self, part: Part, calls: Sequence[int]) -> int:
        """Return the set of cards that have the part's pattern on these calls."""
        daubed = [0] * 25
        daubed[CENTRE] = (1 << len(self.cards)) - 1
        for ball in (*calls, *self._calling.free_by_call(calls)):
            for square, cards in self._holding[ball].items():
                daubed[square] |= cards
        complete = 0
        for way in part.ways:
            if way not in self._ways:
                self._ways[way] = list(squares(way))
            complete |= reduce(and_, [daubed[square] for square in self._ways[way]])
        return complete

    def _noticed(self, part: Part, calls: Sequence[int], place: int) -> bool:
        dice = self.cast.dice("late", part.id, place)
        if place >= self._on_paper or dice.random() >= LATE_CHANCE:
            return True
        if not self._calling.to_come(calls):
            return True
        return bool(self._complete(part, calls[: -dice.randint(1, 2)]) >> place & 1)

    def _good(self, part: Part, calls: Sequence[int]) -> list[Shout]:
        """Return the faces whose players have seen that they have the pattern."""
        complete = self._complete(part, calls)
        places = [at for at in range(complete.bit_length()) if complete >> at & 1]
        good = [self.cards[at] for at in places if self._noticed(part, calls, at)]
        return [card for card in good if card.tickets or part.carry_on != Part.CarryOn.POT]

    def _false(self, game: Game, part: Part, calls: Sequence[int]) -> list[Shout]:
        mistaken = self._mistaken(game, game.turn)
        if mistaken is None or part.won_at or self._complete(part, calls) >> mistaken & 1:
            return []
        return [self.cards[mistaken]]

    def _mistaken(self, game: Game, turn: int) -> int | None:
        """Return the place of the card whose player shouts by mistake on this ball, if any does."""
        dice = self.cast.dice("false", game.id, turn)
        if self._on_paper and turn >= FIRST_FALSE_BALL and dice.random() < FALSE_CHANCE:
            return dice.randrange(self._on_paper)
        return None

    def stays_quiet(self, game: Game, part: Part, drawn: Sequence[int]) -> bool:
        """Tell whether nobody could shout once these balls are out."""
        calls = game.calling.record(drawn).calls
        return not self._complete(part, calls) and self._mistaken(game, len(drawn)) is None

    def first_to_shout(self, game: Game, part: Part, drawn: Sequence[int]) -> Shout | None:
        """Return the first paper bingo in a pre-call.

        Devices wait until somebody has stopped it.
        """
        calls = game.calling.record(drawn).calls
        on_paper = [card for card in self._good(part, calls) if not card.device]
        return next(iter(_as_bingos(on_paper, part, calls)), None)

    def shouts(self, in_play: GameInPlay) -> list[Shout]:
        """Return the shouts that the caller has yet to take. One that is passed over goes on."""
        game, part, calls = in_play.game, in_play.part, in_play.calls
        if game.status != Game.Status.PLAYING or part is None or game.ball_due:
            return []
        good, false = self._good(part, calls), self._false(game, part, calls)
        if not (good or false):
            return []
        taken = part.claims.filter(
            Q(status__in=Claim.STANDING) | Q(status=Claim.Status.INVALID, turn=game.turn),
            closing__undone_at=None,
        )
        silent = {_key(face) for claim in taken for face in claim.faces} | {
            _key(face)
            for claim in Claim.objects.filter(part__game=game, bad_card=True)
            for face in claim.faces
            if claim.bad_face in (None, face.face_number)
        }
        good, false = ([c for c in each if not c.face_keys & silent] for each in (good, false))
        return _as_bingos(good, part, calls) + false


class Crowd:
    """The crowd keeps the cards of the game in play, which are dealt when it starts."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._dealt: tuple[object, Room] | None = None

    def room(self, game: Game) -> Room:
        key, dealt = (game.id, game.started_at), self._dealt
        if dealt is None or dealt[0] != key:
            dealt = self._dealt = key, Room(self._cast, game)
        return dealt[1]

    def shouts(self, in_play: GameInPlay) -> list[Shout]:
        playing = in_play.game.status == Game.Status.PLAYING
        return self.room(in_play.game).shouts(in_play) if playing else []

    def deal_again(self) -> None:
        """Forget the cards, because a receipt that bought some may have been voided or refunded."""
        self._dealt = None
