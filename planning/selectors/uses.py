"""These selectors say what depends on a piece of the set-up, in words that follow "It is …"."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from games.models import Program
from planning.selectors.catalogue import price_lists_to_come
from progressives.models import Pot
from sessions.models import Product, SessionType
from sessions.selectors.schedule import business_date_now


class UsedBy(Enum):
    GAME = auto()
    POT = auto()
    PRICE_LIST = auto()
    PACKAGE = auto()
    PRODUCT = auto()
    SPECIAL_EVENT = auto()


class Use(NamedTuple):
    """A use is one thing that depends on a piece of the set-up.

    Code decides on `by`, and a refusal says "It is {words}".
    """

    by: UsedBy
    words: str


def uses_of_product(code: str) -> Iterator[Use]:
    for program in Program.objects.all():
        for game in program.game_plans:
            if any(paper.product == code for paper in game.papers):
                yield Use(UsedBy.GAME, f"played on in {game.name}, in the program “{program.name}”")
    for pot in Pot.objects.all():
        if code in pot.plan.products:
            yield Use(UsedBy.POT, f"what feeds the pot “{pot.name}”")
    for product in Product.objects.all():
        if code in product.needed:
            yield Use(UsedBy.PRODUCT, f"needed to buy {product.name}")
    for prices in price_lists_to_come():
        session = prices.session_type.name
        if list(prices.prices_cents) == [code]:
            yield Use(UsedBy.PRICE_LIST, f"all that {session} sells")
        for package in prices.packages:
            if code in package["items"]:
                yield Use(UsedBy.PACKAGE, f"in {session}'s package “{package['name']}”")


def uses_of_session_type(kind: SessionType) -> Iterator[Use]:
    for event in kind.special_events.filter(date__gte=business_date_now()):
        yield Use(UsedBy.SPECIAL_EVENT, f"the session of the special event “{event.name}”")
    for pot in Pot.objects.filter(retired=False):
        if pot.plan.session_types == (kind.code,):
            words = f"the only session that plays for the pot “{pot.name}”. Retire that pot first"
            yield Use(UsedBy.POT, words)
        elif any(each.session_type == kind.code for each in pot.plan.play_offs):
            yield Use(UsedBy.POT, f"a session in which the pot “{pot.name}” must go")
