"""These reads tell whether the regulator's approvals cover a pot as the hall will play it."""

from collections.abc import Iterable
from functools import cached_property

from core.money import dollars
from games.plans import GamePlan
from games.selectors.programs import programs_to_come
from progressives.models import Pot, PotApproval
from progressives.rules.plan import PotPlan
from progressives.rules.terms import Term, terms_of
from progressives.shapes.pots import ApprovalRecord
from sessions.models import PriceList, Product, SessionType
from sessions.selectors.schedule import business_date_now

EXAMPLE_REFERENCE = "Sample only: no regulator gave it"


class Approvals:
    """This reads the set-up once, for any number of pots."""

    @cached_property
    def _sittings(self) -> list[tuple[str, list[GamePlan], dict[str, int]]]:
        """List each type of session with each price list and program that it may yet use."""
        programs = programs_to_come()
        lists = list(PriceList.objects.select_related("session_type").order_by("starts_on"))
        today = business_date_now()
        in_force = {each.session_type_id: each for each in lists if each.starts_on <= today}
        return [
            (each.session_type.code, list(program.games), each.prices_cents)
            for each in lists
            if each.starts_on > today or each == in_force[each.session_type_id]
            for program in programs
            if each.session_type.code in program.session_types
        ]

    @cached_property
    def _products(self) -> dict[str, Product]:
        return {product.code: product for product in Product.objects.all()}

    def terms(self, pot: Pot) -> set[Term]:
        return {
            term
            for sitting in self._sittings
            for term in terms_of(pot.plan, *sitting, self._products)
        }

    def gap(self, pot: Pot) -> str | None:
        """Say what no approval covers, or return None if everything is covered."""
        return approval_gap(pot, self.terms(pot)) if pot.plan.on_bingo else None

    def in_force(self, pot: Pot) -> PotApproval | None:
        held = _of_its_settings(pot)
        return held[-1] if held and not self.gap(pot) else None


def is_example(approval: PotApproval | ApprovalRecord | None) -> bool:
    return approval is not None and approval.reference == EXAMPLE_REFERENCE


def _of_its_settings(pot: Pot) -> list[PotApproval]:
    """Return the approvals of the pot's present settings. A new name is not a new rule."""
    return [
        each
        for each in pot.approvals.all()
        if PotPlan.model_validate(each.settings | {"name": pot.name}) == pot.plan
    ]


def approval_gap(pot: Pot, terms: Iterable[Term]) -> str | None:
    held = _of_its_settings(pot)
    if not held:
        if pot.approvals.exists():
            return "Its rules have changed since they were approved."
        return "Its rules have no approval on record."
    covered = {Term(*term) for each in held for term in each.terms}
    return next(map(_unapproved, sorted(set(terms) - covered)), None)


def _unapproved(term: Term) -> str:
    session = SessionType.objects.get(code=term.session_type).name
    if term.kind == "prize":
        return f"Its approval does not cover {session}'s {term.subject} and that part's own prize."
    product, price = Product.objects.get(code=term.subject).name, dollars(int(term.value))
    return f"Its approval does not cover {session}'s {term.kind} of {price} for {product}."
