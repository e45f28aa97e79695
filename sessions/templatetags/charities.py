"""These template tags give a session's charity to any page that shows the session."""

from django import template

from sessions.models import BingoSession, Charity, Duty
from sessions.selectors.charities import duty_of, duty_version
from sessions.shapes.charities import SessionDuty

register = template.Library()


@register.simple_tag
def session_duty(session: BingoSession) -> Duty | None:
    return duty_of(session)


@register.simple_tag
def charity_choices() -> dict[int, str]:
    return {
        each.id: f"{each.name} (retired)" if each.retired else each.name
        for each in Charity.objects.order_by("retired", "name")
    }


@register.filter
def roster_version(duty: Duty | SessionDuty | None) -> str:
    return duty_version(duty)
