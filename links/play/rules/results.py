"""These rules say who wins the link's prizes, and what each hall then owes and is owed."""

from collections.abc import Mapping

from games.rules.record import Entry, replay
from links.books.rules.lines import (
    Footing,
    HallFacts,
    SettlementLine,
    divide_between,
    line_alone,
    lines_of,
)
from links.play.messages import Bingo, HallLine, Log, Notice, Parting, Report, Result, Win, entry_of


def balls_in(log: Log) -> int:
    """Count the balls entered, whatever was corrected."""
    return sum(isinstance(line, int) for line in log)


def calls_in(log: Log) -> int:
    return len(replay(map(entry_of, log)))


def mended_bingo(notice: Notice, report: Report) -> Bingo | None:
    """Return a hall's bingo, on the call to which any corrections that it has not heard move it."""
    heard, later = notice.log[: report.lines_heeded], notice.log[report.lines_heeded :]
    if report.bingo is None or balls_in(later) == len(later):
        return report.bingo
    run = [*(Entry("call", ball) for ball in replay(map(entry_of, heard))), *map(entry_of, later)]
    return report.bingo.but(call=len(replay(run, report.bingo.call, closed_after=0)) or 1)


def _result(notice: Notice, heard: Mapping[int, int]) -> Result:
    """Give the prizes to the bingos on the earliest call. One shouted too late ranks behind."""
    bingos = {hall.number: hall.bingo for hall in notice.halls if hall.bingo}
    ranks = {hall: (each.call, each.shout > heard.get(hall, 0)) for hall, each in bingos.items()}
    first = min(ranks.values(), default=None)
    cards = {hall: bingos[hall].cards for hall, rank in ranks.items() if rank == first}
    call, prizes = first[0] if first else None, notice.prizes
    pot_won = prizes.pot_goes(call)
    main = divide_between(prizes.main_cents, cards)
    pot = divide_between(prizes.pot_cents if pot_won else 0, cards)
    wins = (Win(hall=n, cards=cards[n], main_cents=main[n], pot_cents=pot[n]) for n in cards)
    return Result(call=call, pot_won=pot_won, wins=tuple(wins), heard=dict(heard))


def rests_on_a_later_shout(notice: Notice, due: Result) -> bool:
    """Tell whether these winners shouted only after the link's prizes were last given."""
    heard = (notice.result or due).heard
    winners = (hall for hall in notice.halls if due.win_of(hall.number))
    return any(hall.bingo and hall.bingo.shout > heard.get(hall.number, 0) for hall in winners)


def result_due(notice: Notice) -> Result | None:
    """Return what a close or a new ruling would give now, or None if the prizes are open."""
    shouts = {hall.number: hall.shouts for hall in notice.halls}
    due = _result(notice, notice.result.heard if notice.result else shouts)
    if due.call != won_on(notice) and rests_on_a_later_shout(notice, due):
        due = _result(notice, shouts)  # This is a new close, which later shouts cannot share.
    played_out = notice.result and not any(hall.in_play for hall in notice.halls)
    return due if due.wins or played_out else None


def pays_alike(one: Result | None, other: Result | None) -> bool:
    """Tell whether two results move the same money. A correction may change only the call."""
    if one is None or other is None:
        return one is other
    return (one.wins, one.pot_won) == (other.wins, other.pot_won)


def parting_from(notice: Notice | None, log: Log, *, alone: bool) -> Parting:
    """Date a hall's loss from this notice, and from the balls that the hall has shown."""
    main_open = notice is None or notice.result is None
    past_count = notice is not None and calls_in(log) > notice.pot_count
    return Parting(
        how="alone" if alone and log else "gave_up",
        main_open=main_open,
        pot_open=main_open and not past_count,
    )


def _footing(parting: Parting | None) -> Footing:
    if parting is None or not parting.main_open:
        return "linked"
    if parting.how == "gave_up":
        return "refunded"
    return "alone" if parting.pot_open else "alone_past_count"


def won_on(notice: Notice) -> int | None:
    return notice.result.call if notice.result else None


def _facts(notice: Notice, hall: HallLine) -> HallFacts:
    """Take a hall's word for its own money only as far as the host's rulings bear it out."""
    win, footing = notice.result and notice.result.win_of(hall.number), _footing(hall.parting)
    # A correction can move the prizes between one hall's players, and that takes no ruling.
    judged_again = notice.rulings > 1 or (hall.named and balls_in(notice.log) < len(notice.log))
    return HallFacts(
        hall=hall.number,
        sales_cents=hall.sales_cents,
        cards=win.cards if win else 0,
        named=hall.named,
        footing="linked" if win and footing == "refunded" else footing,
        extras=hall.extras if judged_again else hall.extras.model_copy(update={"miscall_cents": 0}),
    )


def settlement(notice: Notice) -> tuple[SettlementLine, ...]:
    """Return the line of each hall whose sales are in the locked prizes."""
    halls = [_facts(notice, hall) for hall in notice.pooled]
    return lines_of(notice.terms, notice.prizes, halls, won_on(notice)) if notice.locked else ()


def own_line(notice: Notice, report: Report, number: int) -> SettlementLine | None:
    """Return one hall's line. It knows better than the host whether, and how, it has parted."""
    hall, footing = notice.hall(number), _footing(report.parting)
    if hall and hall.standing != "left_out" and notice.locked:
        own = hall.but(parting=report.parting, extras=report.extras)
        halls = tuple(own if each is hall else each for each in notice.halls)
        return next(line for line in settlement(notice.but(halls=halls)) if line.hall == number)
    if footing in ("linked", "refunded"):
        return None
    facts = HallFacts(
        hall=number, sales_cents=report.sales_cents, footing=footing, extras=report.extras
    )
    return line_alone(notice.terms, facts)
