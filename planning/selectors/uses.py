"""These selectors say what depends on a piece of the set-up, in words that follow "It is …"."""

from collections.abc import Iterator

from games.models import Program
from planning.selectors.catalogue import price_lists_to_come
from progressives.models import Pot
from sessions.models import SessionType
from sessions.selectors.schedule import business_date_now


def uses_of_product(code: str) -> Iterator[str]:
    for program in Program.objects.all():
        for game in program.game_plans:
            if any(paper.product == code for paper in game.papers):
                yield f"played on in {game.name}, in the program “{program.name}”"
    for pot in Pot.objects.all():
        if pot.plan.product == code:
            yield f"what feeds the pot “{pot.name}”"
    for prices in price_lists_to_come():
        if list(prices.prices_cents) == [code]:
            yield f"all that {prices.session_type.name} sells"
        for package in prices.packages:
            if code in package["items"]:
                yield f"in {prices.session_type.name}'s package “{package['name']}”"


def uses_of_session_type(kind: SessionType) -> Iterator[str]:
    for event in kind.special_events.filter(date__gte=business_date_now()):
        yield f"the session of the special event “{event.name}”"
    for pot in Pot.objects.filter(retired=False):
        if pot.plan.session_types == (kind.code,):
            yield f"the only session that plays for the pot “{pot.name}”. Retire that pot first"
