"""This list adds and changes products, and sets their prices from today."""

import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace

from pydantic import ValidationError

from core.money import dollars, rate_words
from core.questions import ask
from core.searching import plain
from core.shapes import MAX_CENTS, bad_input
from core.sheets.columns import Column, Layout
from core.sheets.numbers import Unreadable, rate_bp
from core.sheets.records import Record
from hall.setup_review import as_one_edit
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
from planning.reviews import SetupReviewer
from planning.selectors.catalogue import current_price_lists, plan_of
from planning.selectors.snapshot import setup_snapshot
from planning.services.prices import edit_price_list
from planning.services.products import checked_product
from planning.shapes.catalogue import PriceListDraft, ProductDraft
from sessions.models import PriceList, Product, ProductKind, SessionType
from sessions.plans import MAX_PRODUCTS, PriceListPlan, ProductPlan
from sessions.selectors.schedule import business_date_now
from sessions.services.catalogue import add_products, save_product

_KINDS = {
    "regular_book": "regular book, regular, admission, livret regulier",
    "book": "book, other book, extra book, livret, carnet",
    "special": "special, strip, sheet, card, paper, speciale, carte",
    "ticket": "ticket, pot ticket, billet",
    "goods": "goods, merchandise, supplies, food, drink, snack, concession, marchandise, article",
}
_NAMES = "product, product name, item, item name, nom, produit, nom du produit, description"
_PRICES = "unit price, selling price, sale price, retail price, price each, prix, prix unitaire"
_COLUMNS = (
    Column("name", "Name", f"{_NAMES}, article", about="A product is known by its name."),
    Column(
        "kind",
        "Kind",
        "type, product type, genre",
        about="Regular book, book, special, ticket or goods.",
    ),
    Column(
        "faces_per_page",
        "Faces per page",
        "faces, faces per sheet, cards per page, on, faces par page",
        holds="number",
        about="For paper.",
    ),
    Column(
        "price",
        "Price",
        f"{_PRICES}, prix de vente, amount",
        holds="money",
        about="Wherever it is now sold, or at every session if it is new.",
    ),
    Column("session", "Session", "session type, seance"),
    Column("heading", "Heading", "category, group, categorie, groupe", about="At the till."),
    Column("needs_book", "Needs a book", "needs book, book needed, book required"),
    Column(
        "tax_bp",
        "Tax",
        "tax rate, tax %, tax (%), hst, gst, taxe, tvh, tps",
        about="For goods, such as 13%.",
    ),
    Column("tax_included", "Tax included", "includes tax, taxe incluse", about="Yes or no."),
    Column("barcode", "Barcode", "bar code, upc, ean, code-barres, cup", about="For goods."),
)


def _barcode(text: str) -> str:
    """Put back the zeros that a spreadsheet dropped, where the check digit bears that out."""
    if re.search(r"(?i)\de\+?\d", text):
        raise Unreadable("has been rounded by a spreadsheet. Format the column as text.")
    digits = re.sub(r"[ '-]|[.,]0+$", "", text)
    if not (digits.isascii() and digits.isdigit()):
        return digits
    checks = sum(int(each) * (3 if at % 2 else 1) for at, each in enumerate(digits[::-1])) % 10 == 0
    return digits.zfill(8 if len(digits) <= 8 else 12) if checks and len(digits) > 5 else digits


def _tax_words(plan: ProductPlan) -> str:
    rate = rate_words(plan.tax_bp)
    return f"{rate} included" if plan.tax_included else rate


def _likely_kind(name: str, facts: dict[str, object]) -> str:
    if facts.get("tax_bp") or facts.get("barcode"):
        return "goods"
    words = set(re.findall("[a-z]+", plain(name)))
    named = next((kind for kind in ("book", "ticket") if kind in words), "special")
    return "regular_book" if named == "book" and "regular" in words else named


class ProductList(ListKind):
    key = "products"
    title = "Products and prices"
    about = (
        "Prices start today, and an open session keeps its own. A blank cell changes nothing, "
        "and no product is removed."
    )
    page = "products"
    shown = ("Name", "Kind", "Faces", "Tax", "Barcode", "Prices")
    figures = ("Faces",)

    def layout(self) -> Layout:
        sessions = [
            Column(
                f"price:{each.code}",
                f"Price: {each.name}",
                ",".join(f"{each.name.replace(',', ' ')} {word}" for word in ("prix", "")),
                holds="money",
                about="If it differs there.",
            )
            for each in SessionType.objects.all()
        ]
        prices = ("price", *(column.key for column in sessions))
        columns = (*_COLUMNS, *sessions)
        return Layout(columns, [("name",), prices], most_rows=5 * MAX_PRODUCTS)

    def state(self) -> object:
        tables = (
            Product.objects.values(),
            PriceList.objects.values(),
            SessionType.objects.values(),
        )
        return business_date_now(), *map(list, tables)

    def check(self, actor: Staff | None, records: Sequence[Record]) -> Checked:
        catalogue = _Catalogue(actor)
        rows = each_checked(records, catalogue.check_row)
        catalogue.question()
        return Checked(rows, catalogue.save)


class _Catalogue:
    """This is the products and today's prices, as the rows so far would leave them."""

    def __init__(self, actor: Staff | None) -> None:
        self.actor = actor
        self.today = business_date_now()
        self.before = setup_snapshot()
        self.products = dict(self.before.products)
        self.codes = {plain(each.name): code for code, each in self.products.items()}
        self.sessions = dict(SessionType.objects.values_list("code", "name"))
        self.lists = current_price_lists()
        self.prices = {
            code: dict(self.lists[code].prices_cents) if code in self.lists else {}
            for code in self.sessions
        }
        self.repeats = Repeats()
        self.touches_paper = False

    def check_row(self, record: Record) -> PreviewedRow:
        record.require("name")
        name = record.text("name")
        self.repeats.check((plain(name), plain(record.text("session"))), name, record)
        held = self.products.get(self.codes.get(plain(name), ""))
        plan = self._product_of(record, held)
        self.products[plan.code], self.codes[plain(name)] = plan, plan.code
        prices = self._prices_of(record, plan.code)
        before = {code: self.prices[code].get(plan.code) for code in prices}
        for code, cents in prices.items():
            self.prices[code][plan.code] = cents
            self._require_valid(record, code, cents)
        if held is None and not prices:
            ask(f"{name} has no price, so it will not be on sale.")
        elif held is None and plan.kind != "goods":
            ask("New paper and tickets go on sale today. Put each on its game or its pot.")
        cells = (
            plan.name,
            ProductKind(plan.kind).label,
            plan.faces_per_page or "",
            _tax_words(plan) if plan.tax_bp else "",
            plan.barcode,
            ", ".join(f"{self.sessions[code]} {dollars(cents)}" for code, cents in prices.items()),
        )
        outcome = outcome_of(held and (held, before), (plan, prices))
        only_goods = all(each.kind == "goods" for each in (held or plan, plan))
        self.touches_paper |= outcome != "unchanged" and not only_goods
        return previewed(record, cells, outcome)

    def _require_valid(self, record: Record, session: str, cents: int) -> None:
        """Find here what the price list would refuse, since only here is the line known."""
        if not 0 <= cents <= MAX_CENTS:
            raise record.fault(f"{dollars(cents)} cannot be a price.")
        try:
            PriceListDraft(
                session_type=session, starts_on=self.today, prices_cents=self.prices[session]
            )
        except ValidationError as error:
            full = f"{self.sessions[session]} has no room for another price."
            raise record.fault(f"{full} {bad_input(error).message}") from error

    def _product_of(self, record: Record, held: ProductPlan | None) -> ProductPlan:
        facts = given(
            {
                "kind": record.choice("kind", _KINDS),
                "faces_per_page": record.number("faces_per_page"),
                "heading": record.text("heading"),
                "needs_book": record.yes("needs_book"),
                "tax_bp": record.read("tax_bp", rate_bp),
                "tax_included": record.yes("tax_included"),
                "barcode": record.read("barcode", _barcode),
            }
        )
        if held is None:
            facts["name"] = name = record.text("name")
            if "kind" not in facts:
                facts["kind"] = kind = _likely_kind(name, facts)
                ask(f"{name} has no Kind in the file, and is taken as: {ProductKind(kind).label}.")
        elif held.model_copy(update=facts) == held:
            return held
        draft = ProductDraft.model_validate((held.model_dump() if held else {}) | facts)
        return checked_product(draft, held.code if held else None, self.products)

    def _prices_of(self, record: Record, product: str) -> dict[str, int]:
        """Return the row's price at each type of session for which it gives one."""
        if not self.sessions:
            raise record.fault("a price needs a type of session. Add one under Schedule first.")
        names = {code: name.replace(",", " ") for code, name in self.sessions.items()}
        named, usual = record.choice("session", names), record.cents("price")
        sold_at = [code for code, prices in self.prices.items() if product in prices]
        usual_at = [named] if named else sold_at or list(self.sessions)
        prices = {}
        for code in self.sessions:
            own = record.cents(f"price:{code}")
            cents = usual if own is None and code in usual_at else own
            if cents is not None:
                prices[code] = cents
        return prices

    def question(self) -> None:
        """Ask what the review of the set-up will, so that the preview can show it."""
        changed = [
            PriceListPlan.model_validate(draft.model_dump(exclude={"version"}))
            for draft, _ in self._price_lists()
        ]
        lists = {(x.session_type, x.starts_on): x for x in (*self.before.price_lists, *changed)}
        after = replace(
            self.before,
            products=self.products,
            product_names={code: each.name for code, each in self.products.items()},
            price_lists=sorted(lists.values(), key=lambda each: each.starts_on),
        )
        SetupReviewer().question(self.before, after)

    def save(self) -> None:
        held = self.before.products
        changed = [plan for code, plan in self.products.items() if plan != held.get(code)]
        # The review takes longer than all the rest, and goods can break no program.
        review = SetupReviewer().reviewing("") if self.touches_paper else nullcontext()
        with as_one_edit(), review:
            add_products(actor=self.actor, plans=[x for x in changed if x.code not in held])
            for plan in changed:
                if plan.code in held:
                    save_product(actor=self.actor, plan=plan)
            for draft, replaced in self._price_lists():
                edit_price_list(actor=self.actor, draft=draft, price_list_id=replaced)

    def _price_lists(self) -> Iterator[tuple[PriceListDraft, int | None]]:
        """Yield each price list that changes, with the id of any that it takes the place of."""
        today = self.today
        for code, prices in self.prices.items():
            held = self.lists.get(code)
            if prices == (held.prices_cents if held else {}):
                continue
            facts = plan_of(PriceListPlan, held).model_dump() if held else {"session_type": code}
            # Earlier days keep the list that they had.
            replaced = held if held and held.starts_on >= today else None
            facts |= {
                "prices_cents": prices,
                "starts_on": replaced.starts_on if replaced else today,
            }
            yield PriceListDraft.model_validate(facts), replaced.id if replaced else None
