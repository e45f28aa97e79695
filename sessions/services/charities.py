"""These commands save charities, their share, and the sessions that they work."""

from collections.abc import Sequence
from datetime import date

from django.db.models import Exists, OuterRef

from core.commands import command, note
from core.errors import BadInput, Refusal, find
from core.naming import require_room, require_unused
from core.versions import require_unchanged
from hall.staff.models import Staff
from hall.staff.roles import CHAIRPERSON, MANAGER
from hall.staff.services.approvals import require_approval, require_role
from sessions.models import BingoSession, Charity, CharityShare, Duty, SessionType
from sessions.selectors.charities import (
    duty_version,
    share_in,
    shares_version,
    weekly_duties,
    weekly_duty,
)
from sessions.selectors.schedule import business_date_now, get_session_type, scheduled_between
from sessions.selectors.sessions import require_unsigned
from sessions.services.incidents import log_incident
from sessions.shapes.charities import CharityPlan

MOST_CHARITIES = 300


def _get_charity(charity_id: int) -> Charity:
    return find(Charity.objects.all(), "such charity", id=charity_id)


@command("charity.saved")
def save_charity(
    *,
    actor: Staff | None,
    plan: CharityPlan,
    charity_id: int | None = None,
    version: str | None = None,
) -> Charity:
    """Add or change a charity.

    A new name or licence reaches today's unclosed sessions and those to come. Retiring a charity
    takes it off the weekly roster.
    """
    charity = _get_charity(charity_id) if charity_id else Charity()
    require_unchanged(version, charity.version, "this charity")
    others = Charity.objects.exclude(id=charity_id or 0).values_list("name", flat=True)
    require_unused(plan.name, "charity", others)
    require_room(len(others), MOST_CHARITIES, "charities")
    charity.name, charity.licence_number = plan.name, plan.licence_number
    charity.retired = plan.retired
    charity.save()
    if plan.retired:
        charity.weekly_duties.all().delete()
    closed = BingoSession.objects.filter(
        session_type=OuterRef("session_type"),
        business_date=OuterRef("business_date"),
        status=BingoSession.Status.CLOSED,
    )
    coming = charity.duties.filter(~Exists(closed), business_date__gte=business_date_now())
    coming.update(name=plan.name, licence_number=plan.licence_number)
    note(charity=charity.id, **plan.model_dump(exclude={"version"}))
    return charity


@command("charity.removed")
def remove_charity(*, actor: Staff | None, charity_id: int) -> None:
    charity = _get_charity(charity_id)
    if charity.duties.exists():
        raise Refusal("charity_in_use", f"{charity.name} has sessions. Retire it instead.")
    note(charity=charity_id, name=charity.name)
    charity.delete()


@command("charity.share_set")
def set_share(
    *, actor: Staff | None, month: date, share_bp: int, version: str | None = None
) -> CharityShare:
    """Set the charities' share from a month on.

    A month that is over keeps the percentage that it had, but can be given one if it had none.
    """
    require_unchanged(version, shares_version(), "the charities' percentage")
    month = month.replace(day=1)
    if month < business_date_now().replace(day=1) and share_in(month) is not None:
        message = f"{month:%B %Y} is over, so it keeps its percentage. Start from a later month."
        raise BadInput.at("month", message)
    share, _ = CharityShare.objects.update_or_create(month=month, defaults={"share_bp": share_bp})
    note(month=month, share_bp=share_bp)
    return share


def _session_on(kind: SessionType, day: date) -> BingoSession | None:
    session = kind.sessions.filter(business_date=day).first()
    if session is None and all(each.session_type != kind for each in scheduled_between(day, day)):
        raise Refusal("not_scheduled", f"The schedule has no {kind.name} on {day}. Add it first.")
    return session


def _amend_closed(
    actor: Staff | None, approver: Staff | None, session: BingoSession, change: str, reason: str
) -> None:
    if not reason:
        raise BadInput.at("reason", f"{session} is closed. Give the reason for changing it.")
    roles = (MANAGER, CHAIRPERSON) if actor and actor.holds(MANAGER) else (MANAGER,)
    what = "Changing a closed session's charity"
    require_approval(actor=actor, approver=approver, roles=roles, of=what)
    text = f"After the close, {change}: {reason}"
    log_incident(actor=actor, session_id=session.id, kind="charity_changed", text=text)


@command("charity.assigned")
def assign_charity(
    *,
    actor: Staff | None,
    session_type: str,
    business_date: date,
    charity_id: int | None,
    volunteers: Sequence[str] = (),
    approver: Staff | None = None,
    reason: str = "",
    version: str | None = None,
) -> Duty | None:
    require_unsigned(business_date)
    kind = get_session_type(session_type)
    session = _session_on(kind, business_date)
    charity = _get_charity(charity_id) if charity_id else None
    usual = None if session else weekly_duty(weekly_duties(), kind.id, business_date)
    duty = kind.duties.filter(business_date=business_date).first() or usual
    require_unchanged(version, duty_version(duty), "this session's charity")
    changes = charity_id != (duty.charity_id if duty else None)
    if charity is None and volunteers:
        raise BadInput.at("charity_id", "Choose the charity that these volunteers work for.")
    if charity is None and usual and duty is usual:
        message = f"The weekly roster gives this session to {usual.name}. Choose another charity."
        raise BadInput.at("charity_id", message)
    if charity and charity.retired and changes:
        raise BadInput.at("charity_id", f"{charity.name} is retired. Choose another charity.")
    was, now = duty.name if duty else "none", charity.name if charity else "none"
    if session and session.status == BingoSession.Status.CLOSED:
        moved = f"the charity was changed from {was} to {now}"
        change = moved if changes else "the volunteers were changed"
        _amend_closed(actor, approver, session, change, reason)
    elif actor and duty and changes:
        # A chairperson speaks for one charity only, so a manager must agree to take a session, with
        # its share and any shortage, from another.
        what = f"Taking a session from {was}"
        require_role(actor=actor, approver=approver, roles=[MANAGER], of=what)
    # The trail is kept for ever, so it counts the volunteers and does not name them.
    note(session_id=session.id if session else None, session_type=session_type)
    note(business_date=business_date, was=was, charity=now, volunteers=len(volunteers))
    if charity is None:
        kind.duties.filter(business_date=business_date).delete()
        return None
    duty = duty or Duty(session_type=kind, business_date=business_date)
    if changes:
        duty.charity, duty.name, duty.licence_number = charity, charity.name, charity.licence_number
    duty.volunteers = list(volunteers)
    duty.save()
    return duty
