"""These selectors read the staff and their tokens."""

from django.db.models import QuerySet

from hall.staff.credentials import hash_token
from hall.staff.models import Staff, Token
from hall.staff.roles import MANAGER


def people() -> QuerySet[Staff]:
    """Return the staff, past and present, without the programs that hold tokens."""
    return Staff.objects.filter(is_program=False)


def people_who_hold(*roles: str) -> list[Staff]:
    return [staff for staff in people().filter(is_active=True) if staff.holds(*roles)]


def has_a_manager() -> bool:
    return bool(people_who_hold(MANAGER))


def program_with(secret: str) -> Staff | None:
    return Staff.objects.filter(token__secret_hash=hash_token(secret), is_active=True).first()


def tokens() -> QuerySet[Token]:
    return Token.objects.select_related("program", "issued_by", "taken_over_by").order_by(
        "-program__is_active", "-id"
    )


def tokens_kept_by(staff: Staff) -> list[Token]:
    return [token for token in tokens().filter(revoked_at=None) if token.keeper == staff]
