"""This list adds and changes the types of break-open ticket."""

from collections.abc import Sequence
from functools import partial

from core.money import dollars
from core.naming import code_for, require_room
from core.questions import ask
from core.sheets.columns import Column, Layout
from core.sheets.records import Record
from hall.staff.models import Staff
from planning.lists.kinds.base import (
    Checked,
    ListKind,
    Repeats,
    each_checked,
    given,
    outcome_of,
    previewed,
)
from planning.lists.shapes import PreviewedRow
from tickets.breakopens.models import TicketType
from tickets.breakopens.rules.plan import TicketPlan
from tickets.breakopens.selectors.types import ticket_plans
from tickets.breakopens.services.types import MOST_TICKET_TYPES, save_ticket_types
from tickets.breakopens.shapes import TicketTypeDraft

_COLUMNS = (
    Column(
        "name",
        "Name",
        "ticket name, game name, ticket type, game, title, nom, nom du jeu, nom du billet, jeu, "
        "product, product name, deal name, deal, description, item, type",
        about="A type is known by its name and form number.",
    ),
    Column(
        "form_number",
        "Form number",
        "form, form id, form code, numero de formulaire, formulaire, game number, code",
        about="From the box, if it has one.",
    ),
    Column(
        "ticket_count",
        "Ticket count",
        "number of tickets, tickets per deal, tickets per box, tickets per unit, total tickets, "
        "count, tickets, deal size, ticket quantity, quantity, qty, nombre de billets, billets, "
        "quantite, size",
        holds="number",
        about="In one deal.",
    ),
    Column(
        "price_cents",
        "Price",
        "ticket price, price each, unit price, selling price, sell price, sells for, retail price, "
        "cost per ticket, denomination, prix, prix du billet, prix unitaire, prix de vente",
        holds="money",
        about="Of one ticket.",
    ),
    Column(
        "prizes_cents",
        "Total prizes",
        "prizes, instant prizes, instants, total payout, payout, prize payout, pay out, prizes per "
        "deal, payout per deal, prize amount, prize value, total prize value, prizes paid, "
        "total winners, total des lots, lots, valeur des lots, total des prix",
        holds="money",
        about="All of a deal's instant winners. A Profit column can take its place.",
    ),
    Column(
        "profit",
        "Profit",
        "gross profit, ideal profit, profit per deal, profit per box, deal profit, total profit, "
        "net profit, ideal net, net, win, benefice, profit brut",
        holds="money",
    ),
    Column(
        "event_prize_cents",
        "Event prize",
        "seal prize, seal card prize, seal",
        holds="money",
        about="A further prize, if any. A new type decides it at sell-out.",
    ),
)


def _identity(name: str, form_number: str) -> tuple[str, str]:
    """A spreadsheet drops the zeros from the front of a form number."""
    return name.casefold(), form_number.upper().lstrip("0")


class TicketList(ListKind):
    key = "tickets"
    title = "Ticket types"
    about = "A type that you already have is changed, and keeps its pots. None is removed."
    page = "ticket_types"
    shown = ("Name", "Form", "Tickets", "Price", "Prizes", "Profit")
    figures = ("Tickets", "Price", "Prizes", "Profit")

    def layout(self) -> Layout:
        needs = [("name",), ("ticket_count",), ("price_cents",), ("prizes_cents", "profit")]
        return Layout(_COLUMNS, needs, most_rows=200)

    def state(self) -> object:
        return list(TicketType.objects.values_list("settings"))

    def check(self, actor: Staff | None, records: Sequence[Record]) -> Checked:
        held = {each.code: each for each in ticket_plans()}
        plans = dict(held)
        rows = each_checked(records, partial(self._check, plans, Repeats()))
        changed = [plan for code, plan in plans.items() if plan != held.get(code)]
        return Checked(rows, partial(save_ticket_types, actor=actor, plans=changed))

    def _check(
        self,
        plans: dict[str, TicketPlan],
        repeats: Repeats,
        record: Record,
    ) -> PreviewedRow:
        record.require("name", "ticket_count", "price_cents")
        identity = _identity(record.text("name"), record.text("form_number"))
        repeats.check(identity, record.text("name"), record)
        namesakes = [each for each in plans.values() if each.name.casefold() == identity[0]]
        same = (each for each in namesakes if _identity(each.name, each.form_number) == identity)
        held = next(same, None)
        if held is None and not identity[1] and len(namesakes) == 1:
            [held] = namesakes
        terms = held.model_dump(exclude={"code"}) if held else None
        before = TicketTypeDraft.model_validate(terms) if terms else None
        draft = self._draft(record, before)
        if draft != before:
            require_room(len(plans) - bool(held), MOST_TICKET_TYPES, "ticket types")
            code = held.code if held else code_for(draft.name, plans)
            facts = draft.model_dump(exclude={"version"}) | {"code": code}
            plans[code] = TicketPlan.model_validate(facts)
            if not draft.retired and (doubt := draft.doubt()):
                ask(doubt)
        money = map(dollars, (draft.price_cents, draft.prizes_cents, draft.profit_cents))
        cells = (draft.name, draft.form_number, f"{draft.ticket_count:,}", *money)
        return previewed(record, cells, outcome_of(before, draft))

    def _draft(self, record: Record, before: TicketTypeDraft | None) -> TicketTypeDraft:
        prizes, profit = record.cents("prizes_cents"), record.cents("profit")
        if profit is None:
            record.require("prizes_cents" if "prizes_cents" in record.habits.headings else "profit")
        named = {key: record.text(key) for key in ("name", "form_number")}
        facts = (before.model_dump() if before else named) | given(
            {
                "ticket_count": record.number("ticket_count"),
                "price_cents": record.cents("price_cents"),
                "event_prize_cents": record.cents("event_prize_cents"),
                "prizes_cents": prizes or 0,
            }
        )
        if facts.get("event_prize_cents") and facts.get("event", "none") == "none":
            facts["event"] = "sell_out"
        draft = TicketTypeDraft.model_validate(facts)
        if profit is None:
            return draft
        if prizes is None:
            if profit > draft.profit_cents:
                raise record.fault(
                    f"the profit is more than the {dollars(draft.profit_cents)} "
                    "that a deal can leave."
                )
            facts["prizes_cents"] = draft.profit_cents - profit
            return TicketTypeDraft.model_validate(facts)
        if profit != draft.profit_cents:
            ask(
                f"Line {record.line}: the prizes of {draft.name} leave "
                f"{dollars(draft.profit_cents)}, not {dollars(profit)}. The prizes are used."
            )
        return draft
