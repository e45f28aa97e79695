"""This template tag shows a new hall its next step."""

from typing import Any

from django import template

from hall.staff.roles import MANAGER
from planning.selectors.checklist import checklist
from sessions.models import BingoSession

register = template.Library()


@register.inclusion_tag("planning/next_step.html", takes_context=True)
def next_step(context: template.RequestContext) -> dict[str, Any]:
    """Show a manager the first thing that still keeps a session from being held."""
    request = context.request
    if MANAGER not in getattr(request.user, "roles", ()):
        return {}
    needed = [step for step in checklist().steps if step.needed]
    for number, step in enumerate(needed, start=1):
        # A program on paper with no perm completes the step of the paper too.
        passed_over = step.key == "perms" and request.path.startswith("/programs/")
        if not (step.done or passed_over):
            where = {"here": request.path.startswith(step.url), "on_home": request.path == "/"}
            return {"step": step, "number": number, "steps": len(needed), **where}
    return {"newly_ready": not BingoSession.objects.exists()}
