"""These services draw up a settlement statement at the host, and check it in each hall."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from core.commands import command, note
from core.errors import Refusal
from core.money import dollars
from core.questions import ask
from hall.staff.models import Staff
from hall.staff.roles import SECOND_PERSONS
from hall.staff.services.approvals import require_approval
from ledger import accounts
from ledger.services import Move, bring_to
from links.books.messages import MOST_ENTRIES, MOST_GAMES, Statement
from links.books.models import BookedLine, KeptStatement, LinkPotMove
from links.books.rules.lines import divide_between
from links.books.rules.statements import entry_for, totals_of
from links.books.selectors.pots import pot_balance, require_no_game_in_play
from links.books.selectors.statements import own_checks, unstated_lines
from links.books.services.pots import move_pot, tell_halls
from links.halls import HOST
from links.joining.models import Link
from links.joining.selectors import hosted_link
from links.wire.outbox import send
from sessions.selectors.charities import month_of
from sessions.selectors.schedule import business_date_now
from sessions.selectors.sessions import booking_for


@command("link_statement.drawn_up")
def draw_up_statement(
    *, actor: Staff, approver: Staff | None, link_id: int, month: date, share_out_pot: bool = False
) -> Statement:
    """State every game to the month's end that no statement has yet, and every correction."""
    link, (first, last), today = hosted_link(link_id), month_of(month), business_date_now()
    if first > today:
        raise Refusal("month_to_come", f"{first:%B %Y} has not begun.")
    if later := link.statements.filter(month__gt=first).last():
        message = f"{later.month:%B %Y} has a statement, so choose that month or a later one."
        raise Refusal("later_statement", message)
    require_no_game_in_play(link, date.max if share_out_pot else last)
    rows = list(unstated_lines(link).filter(booked__business_date__lte=last))
    most = min(MOST_GAMES, MOST_ENTRIES // len({HOST, *(row.hall for row in rows)}))
    games = sorted({row.booked_id for row in rows})[:most]
    entries = []
    for row in (each for each in rows if each.booked_id in games):
        game = row.booked
        entries.append(entry_for(game.number, game.business_date, row.line, row.as_stated))
        row.stored_stated, row.stated = row.stored_line, True
        row.save()
    returned = _share_out_pot(link, actor, approver) if share_out_pot else {}
    if not (entries or returned):
        message = f"Every game to the end of {first:%B %Y} is already on a statement."
        raise Refusal("nothing_to_state", message)
    concerned = {HOST, *returned, *(each.hall for each in entries)}
    names = {h.number: h.name for h in link.halls.all() if h.active or h.number in concerned}
    before = link.statements.filter(month=first).last()
    if before and before.number % 100 == 99:  # The next numbers are the next month's.
        message = f"{first:%B %Y} has 99 statements, so the rest must go on the next month's."
        raise Refusal("too_many_statements", message)
    statement = Statement(
        number=before.number + 1 if before else int(f"{first:%Y%m}01"),
        month=first,
        drawn_on=today,
        halls=tuple(totals_of(entries, names, returned)),
        entries=tuple(entries),
        pot_cents=pot_balance(link),
    )
    keep_statement(link, statement)
    _send(link, statement)
    note(link=link.code, month=first, statement=statement.number)
    return statement


def _share_out_pot(link: Link, actor: Staff, approver: Staff | None) -> dict[int, int]:
    """Empty the pot, and return each hall's part: by what it has put in since the last win."""
    if not (cents := pot_balance(link)):
        raise Refusal("pot_empty", "The pot is empty, so there is nothing to share out.")
    ask(
        f"Share the pot's {dollars(cents)} out among the halls? This cannot be undone.",
        lines=["It is players' money. Ask your regulator what each hall must do with its part."],
        yes="Share it out",
    )
    witness = require_approval(
        actor=actor, approver=approver, roles=SECOND_PERSONS, of="Sharing out the link's pot"
    )
    emptied = link.pot_moves.filter(paid_cents__gt=0, booked__pot_won=True).last()
    emptied_or_shared = [emptied, link.pot_moves.filter(kind=LinkPotMove.Kind.SHARED_OUT).last()]
    since = link.pot_moves.filter(id__gt=max(each.id if each else 0 for each in emptied_or_shared))
    put_in: Counter[int] = Counter({HOST: sum(m.added_cents for m in since.filter(booked=None))})
    for row in BookedLine.objects.filter(booked__in=since.values("booked"), booked__pot_won=False):
        put_in[row.hall] += row.line.pot_share_cents
    # A hall that has gone can be sent no statement, so its part goes to those that remain.
    staying = {HOST, *(hall.number for hall in link.halls.all() if hall.active)}
    weights = {hall: put_in[hall] for hall in staying if put_in[hall] > 0}
    kind = LinkPotMove.Kind.SHARED_OUT
    move_pot(LinkPotMove(link=link, kind=kind, paid_cents=cents, actor=actor, approver=witness))
    tell_halls(link)
    return divide_between(cents, weights or {HOST: 1})


def keep_statement(link: Link, statement: Statement) -> None:
    """Store a statement, and book any part of the pot that it returns."""
    stored = {"month": statement.month, "stored_statement": statement.model_dump(mode="json")}
    kept, _ = KeptStatement.objects.update_or_create(
        link=link, number=statement.number, defaults=stored
    )
    moves = []
    for total in statement.halls:
        account, cents = accounts.link(link.code, total.hall), total.returned_cents
        if link.is_host:
            moves.append(Move(debit=accounts.link_pot(link.code), credit=account, cents=cents))
        if total.hall == link.own_number:
            moves.append(Move(debit=account, credit=accounts.LINK_POT_COST, cents=cents))
    bring_to(kind="link_pot_shared", ref=kept.ref, booking=booking_for(None), moves=moves)


def _send(link: Link, statement: Statement) -> None:
    for total in statement.halls[1:]:
        send(link, statement.topic, statement, total.hall, urgent=False)


def _since(link: Link, day: date) -> Iterable[KeptStatement]:
    return link.statements.filter(month__gte=day.replace(day=1))


def resend_statements(link: Link, day: date) -> None:
    """Tell the halls what the stated games of this day now come to, after a correction."""
    rows = BookedLine.objects.filter(booked__link=link, booked__business_date=day)
    for kept in _since(link, day):
        now = {(r.booked.number, r.hall): r.line.settles_cents for r in rows.select_related()}
        entries = tuple(
            each.model_copy(update={"now_cents": now.get((each.game, each.hall), each.now_cents)})
            for each in kept.statement.entries
        )
        if entries != kept.statement.entries:
            statement = kept.statement.model_copy(update={"entries": entries})
            keep_statement(link, statement)
            _send(link, statement)


def check_statements(link: Link, day: date) -> None:
    """Tell the host whether this member agrees, if a statement may cover this day."""
    if _since(link, day):
        statements = [each.statement for each in link.statements.all()]
        checks = own_checks(link, statements)
        for each in statements:
            send(link, each.topic, checks[each.number], urgent=False)
