"""This module deals faces to the robot players, and decides when they shout."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_

from django.db.models import Q

from demo.robots.cast import Cast
from demo.robots.regulars import robot_devices
from demo.robots.witness import Shout
from games.models import Game, Part
from games.rules.patterns import CENTRE, squares
from games.rules.record import BALLS
from games.selectors.paper import faces_of
from sales.accounts.selectors.dealt import faces_in_play
from sales.till.models.floor_sales import FloorLine
from sales.till.models.sales import SaleLine
from sessions.models.catalogue import ProductKind
from verification.claims.models import Claim
from verification.claims.selectors.game_in_play import GameInPlay

LATE_CHANCE = 0.06  # This share of winning faces is noticed a ball or two late.
FALSE_CHANCE = 0.006  # This is the chance, on each ball, of a shout without a bingo.
FIRST_FALSE_BALL = 10


def _sheets(cast: Cast, game: Game) -> Iterator[tuple[int, str, int, bool]]:
    """Yield who holds this game's paper: receipt, product, quantity, and if they have a ticket."""
    sold = SaleLine.objects.filter(
        Q(product__in=[*game.products, *game.tickets]) | Q(kind=ProductKind.REGULAR_BOOK),
        sale__session=game.session_id,
        sale__voided_at=None,
        sale__electronic=False,
    ).values_list("sale__number", "product", "kind", "quantity", "returned", "missed")
    held = [(*line[:3], line[3] - line[4], line[5]) for line in sold if line[3] > line[4]]
    books = {receipt for receipt, _, kind, *_ in held if kind == ProductKind.REGULAR_BOOK}
    tickets = books & {receipt for receipt, product, *_ in held if product in game.tickets}
    for receipt, product, _, quantity, missed in held:
        if product in game.products and game.name not in missed:
            yield receipt, product, quantity, receipt in tickets
    on_floor = FloorLine.objects.filter(
        report__session=game.session_id, report__voided_at=None, product__in=game.products
    )
    dice, buyers = cast.dice("floor", game.id), sorted(books)
    for product, quantity in on_floor.order_by("id").values_list("product", "quantity"):
        for receipt in dice.choices(buyers, k=quantity) if buyers else []:
            yield receipt, product, 1, receipt in tickets


def _deal(cast: Cast, game: Game) -> list[Shout]:
    """Deal real faces of the game's perms, none twice. Sales past a perm's size get none."""
    perms = dict(game.papers.values_list("product", "perm_id"))
    per_page = dict(game.session.offers.values_list("code", "faces_per_page"))
    faces = {perm: faces_of(perm) for perm in set(perms.values())}
    decks = {perm: list(held) for perm, held in faces.items()}
    dice, cards = cast.dice("deal", game.id), []
    for receipt, product, quantity, has_ticket in _sheets(cast, game):
        deck = decks[perms[product]]
        for _ in range(min(quantity * per_page[product], len(deck))):
            number = deck.pop(dice.randrange(len(deck)))
            cards.append(Shout(receipt, product, number, faces[perms[product]][number], has_ticket))
    return cards


def _on_devices(game: Game) -> list[Shout]:
    """Return the faces on robots' devices. A visitor's faces are left for the visitor to claim."""
    devices = dict(robot_devices(game.session_id).values_list("account_id", "id"))
    tickets = SaleLine.objects.filter(sale__session=game.session_id, product__in=game.tickets)
    holders = set(tickets.values_list("sale__player", flat=True))
    faces = faces_in_play().filter(game=game, account__in=list(devices))
    return [
        Shout(
            face.line.sale.number,
            face.line.product,
            face.number,
            face.squares,
            has_ticket=face.account_id in holders,
            device=devices[face.account_id],
        )
        for face in faces.select_related("line__sale")
    ]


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
        self.cast = cast
        paper = _deal(cast, game)
        # A device shows its player a bingo, so only paper is ever late or mistaken.
        self.cards, self._on_paper = paper + _on_devices(game), len(paper)
        self._holding = _cards_by_number(self.cards)
        self._ways: dict[int, list[int]] = {}

    def _complete(self, part: Part, calls: Sequence[int]) -> int:
        """Return the set of cards that have the part's pattern on these calls."""
        daubed = [0] * 25
        daubed[CENTRE] = (1 << len(self.cards)) - 1
        for ball in calls:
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
        if place >= self._on_paper or dice.random() >= LATE_CHANCE or len(calls) == len(BALLS):
            return True
        return bool(self._complete(part, calls[: -dice.randint(1, 2)]) >> place & 1)

    def _raised(self, in_play: GameInPlay, part: Part) -> list[Shout]:
        calls = in_play.calls
        complete = self._complete(part, calls)
        places = [at for at in range(complete.bit_length()) if complete >> at & 1]
        raised = [self.cards[at] for at in places if self._noticed(part, calls, at)]
        if part.carry_on == Part.CarryOn.POT:
            raised = [card for card in raised if card.has_ticket]
        mistaken = self._mistaken(in_play.game, in_play.game.turn)
        if mistaken is not None and not complete >> mistaken & 1 and not part.won_at:
            raised.append(self.cards[mistaken])
        return raised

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
        complete = self._complete(part, calls)
        places = range(min(complete.bit_length(), self._on_paper))
        noticed = (at for at in places if complete >> at & 1 and self._noticed(part, calls, at))
        return next((self.cards[at] for at in noticed), None)

    def shouts(self, in_play: GameInPlay) -> list[Shout]:
        """Return the shouts that the caller has yet to take. One that is passed over goes on."""
        game, part = in_play.game, in_play.part
        if game.status != Game.Status.PLAYING or part is None or game.ball_due:
            return []
        raised = self._raised(in_play, part)
        if not raised:
            return []
        taken = part.claims.filter(
            Q(status__in=Claim.STANDING) | Q(status=Claim.Status.INVALID, turn=game.turn),
            closing__undone_at=None,
        ).values_list("face_number", flat=True)
        bad = Claim.objects.filter(part__game=game, bad_card=True)
        silent = {*taken, *bad.values_list("face_number", flat=True)}
        return [card for card in raised if card.face_number not in silent]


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
