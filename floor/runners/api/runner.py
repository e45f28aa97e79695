"""These routes take floor reports and sales from a fallback sheet, and check a face."""

from core.database.reading import consistent_read
from core.shapes import Window
from core.web import api
from core.web.api import ApiRequest
from floor.runners import services
from floor.runners.selectors import floor_reports, look_at_face
from floor.runners.shapes import (
    CheckedFace,
    FaceQuery,
    NewFloorReport,
    OwnPaper,
    Reported,
    ReportReplacement,
    ReportVoid,
    SheetSale,
)
from hall.staff.roles import CASHIER, MANAGER, OVERSEERS, RUNNER
from sales.stock.selectors.stock import paper_held
from sales.till.selectors.floor_sales import paper_left_with
from sales.till.shapes.sales import Receipt
from sessions.selectors.sessions import get_session


@api.post("sessions/<int:session_id>/floor-sales/", RUNNER, MANAGER, status=201)
def report_floor_sales(request: ApiRequest, body: NewFloorReport, session_id: int) -> Reported:
    """Report what was sold on the floor since the last report, which may be nothing.

    If its game has started, the prize and the pot are raised, and any winner is owed the rest.
    """
    report = services.report_floor_sales(
        actor=request.actor,
        approver=request.approver,
        session_id=session_id,
        **body.model_dump(exclude={"approval"}),
    )
    return Reported.of(report)


@api.get("sessions/<int:session_id>/floor-sales/", RUNNER, *OVERSEERS)
def list_floor_sales(request: ApiRequest, query: Window, session_id: int) -> list[Reported]:
    """Floor reports, the latest first. A runner gets only their own."""
    reports = floor_reports(get_session(session_id))
    if not request.actor.holds(*OVERSEERS):
        reports = reports.filter(seller=request.actor)
    return [Reported.of(report) for report in reports[query.rows]]


@api.post("floor-sales/<int:report_id>/void/", MANAGER)
def void_floor_sales(request: ApiRequest, body: ReportVoid, report_id: int) -> Reported:
    """Undo a mistyped report. What it added to a prize or pot after its game started comes off."""
    report = services.void_floor_report(
        actor=request.actor, report_id=report_id, reason=body.reason
    )
    return Reported.of(report)


@api.post("floor-sales/<int:report_id>/replace/", RUNNER, MANAGER, status=201)
def replace_floor_sales(request: ApiRequest, body: ReportReplacement, report_id: int) -> Reported:
    """Void a report and enter the right figures, in one step. The answer is the new report.

    A runner can replace only their own, and needs a manager's approval to lower any figure.
    """
    report = services.replace_floor_report(
        actor=request.actor,
        approver=request.approver,
        report_id=report_id,
        **body.model_dump(exclude={"approval"}),
    )
    return Reported.of(report)


@api.post("sessions/<int:session_id>/sheet-sales/", CASHIER, MANAGER, status=201)
def enter_sheet_sale(request: ApiRequest, body: SheetSale, session_id: int) -> Receipt:
    """Enter a sale from a printed fallback sheet. It is marked late, and a manager approves."""
    sale = services.enter_sheet_sale(
        actor=request.actor,
        approver=request.approver,
        session_id=session_id,
        **body.model_dump(exclude={"approval"}),
    )
    return Receipt.of(sale)


@api.get("sessions/<int:session_id>/paper/mine/", RUNNER, CASHIER, MANAGER)
def get_my_paper(request: ApiRequest, session_id: int) -> OwnPaper:
    """The paper that was issued to you."""
    session, staff = get_session(session_id), request.actor
    with consistent_read():
        return OwnPaper(held=paper_held(session.id, staff), left=paper_left_with(staff, session.id))


@api.get("face-check/", RUNNER, MANAGER)
def check_paper_face(request: ApiRequest, query: FaceQuery) -> CheckedFace:
    """See how one face stands in the game in play. It is not a claim."""
    return look_at_face(query.number, query.product)
