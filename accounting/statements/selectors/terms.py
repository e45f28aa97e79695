"""These selectors say in which way each month is shared."""

from collections.abc import Iterable
from datetime import date

from accounting.statements.models import SharingTerms
from accounting.statements.rules.ways import ByPercentage, OntarioPooling, Way
from accounting.statements.shapes import ListedSharing, SharingList
from core.versions import version_of
from sessions.models import CharityShare


def sharing_list() -> SharingList:
    """Return all the terms, with one version, because each holds until the next."""
    terms = [ListedSharing.model_validate(each) for each in SharingTerms.objects.all()]
    return SharingList(terms=terms, version=version_of(terms))


def ways_of(months: Iterable[date]) -> dict[date, Way]:
    terms, shares = list(SharingTerms.objects.reverse()), list(CharityShare.objects.reverse())

    def way_of(month: date) -> Way:
        held = next((each for each in terms if each.month <= month), None)
        if held is None or held.method == ByPercentage.key:
            return ByPercentage(next((s.share_bp for s in shares if s.month <= month), None))
        return OntarioPooling(
            marketing_bp=held.marketing_bp,
            operator_bp=held.operator_bp,
            non_gaming_bp=held.non_gaming_bp,
            hst_bp=held.hst_bp,
            session_fee_cents=held.session_fee_cents,
            sales_fee_bp=held.sales_fee_bp,
        )

    return {month: way_of(month) for month in months}
