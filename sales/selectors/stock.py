"""Paper: what is in the store, and who has the rest."""

from collections.abc import Iterable

from sales.models import PaperMove


def serials_for(session_id: int, product_codes: Iterable[str]) -> list[str]:
    """The serials issued for these products in a session."""
    issues = PaperMove.objects.filter(
        session_id=session_id, kind=PaperMove.Kind.ISSUED, lot__product__in=list(product_codes)
    )
    return sorted(set(issues.values_list("lot__serial", flat=True)))
