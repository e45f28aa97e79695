"""These routes define pots, and enter and correct their figures."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, OVERSEERS, STAFF
from progressives.rules.example import worked_example
from progressives.selectors.pots import get_pot, standing_of, standings, summary_of
from progressives.selectors.unrefunded import uncompleted_plays, unrefunded_shares
from progressives.services import approvals, figures, pots
from progressives.shapes import pots as shapes
from progressives.shapes.pots import PotDefinition, PotStanding


@api.get("pots/", *STAFF)
def list_pots(request: ApiRequest) -> list[PotStanding]:
    """List the pots, with their true balances and their counts today."""
    return standings()


@api.post("pots/", MANAGER, status=201)
def define_pot(request: ApiRequest, body: PotDefinition) -> PotStanding:
    """Define a pot, and put it in the programs."""
    return standing_of(pots.define_pot(actor=request.actor, definition=body))


@api.get("pots/<slug:code>/", *STAFF)
def get_pot_standing(request: ApiRequest, code: str) -> PotStanding:
    """Read one pot."""
    return standing_of(get_pot(code))


@api.put("pots/<slug:code>/", MANAGER)
def redefine_pot(request: ApiRequest, body: PotDefinition, code: str) -> PotStanding:
    """Replace a pot's settings. Open sessions keep those that they opened with."""
    return standing_of(pots.define_pot(actor=request.actor, definition=body, code=code))


@api.post("pot-summaries/", MANAGER, once=False)
def summarize_pot(request: ApiRequest, body: PotDefinition) -> shapes.PotSummary:
    """Put a pot's settings into plain English, with an example. Nothing is saved."""
    return shapes.PotSummary(sentences=summary_of(body), example=worked_example(body))


@api.post("pots/<slug:code>/retire/", MANAGER)
def retire_pot(request: ApiRequest, body: shapes.PotRetirement, code: str) -> PotStanding:
    """Retire a pot, or bring it back. Its money stays on the books."""
    return standing_of(pots.retire_pot(actor=request.actor, code=code, retired=body.retired))


@api.post("pots/<slug:code>/approvals/", MANAGER, status=201)
def record_pot_approval(request: ApiRequest, body: shapes.ApprovalRecord, code: str) -> PotStanding:
    """Record the regulator's approval of a pot's rules and card prices, as they are now set."""
    return standing_of(approvals.record_approval(actor=request.actor, code=code, **dict(body)))


@api.post("pots/<slug:code>/opening/", MANAGER)
def enter_opening(request: ApiRequest, body: shapes.Figures, code: str) -> PotStanding:
    """Enter a pot's running figures, before it is first played for here."""
    return standing_of(figures.enter_opening(actor=request.actor, code=code, figures=body))


@api.post("pots/<slug:code>/adjustments/", MANAGER, status=201)
def adjust_pot(request: ApiRequest, body: shapes.PotAdjustment, code: str) -> PotStanding:
    """Correct a pot's figures, with a reason and a second person's PIN."""
    return standing_of(
        figures.adjust_pot(
            actor=request.actor, approver=request.approver, code=code, adjustment=body
        )
    )


@api.get("unrefunded-shares/", *OVERSEERS)
def list_unrefunded_shares(request: ApiRequest) -> list[shapes.UnrefundedShare]:
    """The pots' shares of games that were sold, never completed, and not refunded."""
    return unrefunded_shares(uncompleted_plays())


@api.post("pots/<slug:code>/unrefunded/", MANAGER)
def move_unrefunded_share(
    request: ApiRequest, body: shapes.UnrefundedMove, code: str
) -> PotStanding:
    """Move a session's unrefunded share into the pot, with a second person's PIN."""
    return standing_of(
        figures.move_unrefunded(
            actor=request.actor, approver=request.approver, code=code, session_id=body.session_id
        )
    )
