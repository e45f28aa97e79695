"""These selectors read the hall's own record."""

from django.db.models import QuerySet

from core.audit.models import AuditHead
from core.errors import Refusal
from core.prepared import prepared
from hall.details.models import Hall


@prepared
def _halls() -> QuerySet[Hall]:
    return Hall.objects.all()


def hall_if_set_up() -> Hall | None:
    return next(iter(_halls()), None)


def the_hall() -> Hall:
    hall = hall_if_set_up()
    if hall is None:
        raise Refusal("not_set_up", "This hall is not set up yet. Open its address in a browser.")
    return hall


def is_practice() -> bool:
    return Hall.objects.filter(practice=True).exists()


@prepared
def _heads() -> QuerySet[AuditHead]:
    return AuditHead.objects.order_by("id")[:1]


def audit_head() -> AuditHead:
    """Return the head of the audit chain. Its number is also the version of the hall's state."""
    [head] = _heads() or [AuditHead()]
    return head
