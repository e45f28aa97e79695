from links.books.messages import MOST_ENTRIES, Entry, Figures, HallTotal, Statement
from links.halls import MOST_HALLS_EVER
from links.wire.protocol import MOST_BYTES_FROM_HOST, framed
from tests.support.hall import MONDAY


def test_the_largest_statement_fits_in_one_message():
    most = 10**12
    figures = dict.fromkeys(Figures.model_fields, -most) | {"hall": MOST_HALLS_EVER}
    entry = Entry(game=10**10, business_date=MONDAY, now_cents=-most, **figures)
    total = HallTotal(name="\N{SLOT MACHINE}" * 60, returned_cents=most, **figures)
    statement = Statement(
        number=10**9,
        month=MONDAY,
        drawn_on=MONDAY,
        halls=[total] * MOST_HALLS_EVER,
        entries=[entry] * MOST_ENTRIES,
        pot_cents=most,
    )
    frame = framed(statement.topic, 2**53, "x" * 40, statement.model_dump_json())
    assert len(frame) <= MOST_BYTES_FROM_HOST
