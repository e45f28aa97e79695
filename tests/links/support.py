"""These helpers make a link in one test database, and play the other halls with no socket.

link = host_a_link("Northside", "Southside")  # Halls 2 and 3, connected.
hear(link, 2, "game:2027030101", Report(ready=True))
sent(link, "game:", Notice)["game:2027030101"]
"""

from games.models.paper import Pattern
from links.halls import HOST
from links.joining.messages import Description, ListedHall
from links.joining.models import Link
from links.joining.services.belonging import record_joining
from links.joining.services.hosting import add_hall, define_link
from links.terms import LinkTerms
from links.wire.inbox import hear
from links.wire.presence import set_connected
from links.wire.selectors import sent

__all__ = ["TERMS", "bring_back", "cut_off", "hear", "host_a_link", "join_a_link", "sent"]

TERMS = LinkTerms(
    pattern="Full Card",
    price_cents=200,
    faces=3,
    main_bp=850,
    pot_bp=550,
    in_hall_bp=4100,
    pot_count=50,
)


def host_a_link(*members, name="Big Link", terms=TERMS):
    link = define_link(name=name, terms=terms, actor=None)
    for member in members:
        bring_back(link, add_hall(link_id=link.pk, name=member).number)
    return Link.objects.get(id=link.pk)


def join_a_link(*, name="Big Link", terms=TERMS, others=(), province="alberta", pot_cents=0):
    """Make this hall number 2 of a link that Central hosts. `others` are halls 3 and up."""
    names = ["Central", "This hall", *others]
    said = Description(
        uid=f"{Link.objects.count():032x}",
        name=name,
        terms=terms,
        ways=Pattern.objects.get(name=terms.pattern).ways,
        province=province,
        halls=[ListedHall(number=number, name=each) for number, each in enumerate(names, HOST)],
        pot_cents=pot_cents,
        pot_count=terms.pot_count,
    )
    link = record_joining(said=said, number=2, actor=None)
    bring_back(link)
    return link


def cut_off(link, hall=HOST):
    set_connected(link_id=link.pk, hall=hall, connected=False)
    link.refresh_from_db()


def bring_back(link, hall=HOST):
    set_connected(link_id=link.pk, hall=hall, connected=True)
    link.refresh_from_db()
