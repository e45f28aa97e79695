"""These selectors read the hall's own print runs."""

from core.errors import find
from games.models.paper import Perm, Printing
from games.perms.paper import PrintRun
from games.selectors.paper import faces_from
from hall.details.selectors.hall import hall_if_set_up


def get_printing(printing_id: int) -> Printing:
    return find(Printing.objects.select_related("perm"), "such print run", id=printing_id)


def print_run(printing: Printing) -> PrintRun:
    hall = hall_if_set_up()
    return PrintRun(
        perm=printing.perm.name,
        serial=printing.serial,
        colours=printing.colours,
        on=printing.faces_per_page,
        books=printing.books,
        large_print=printing.large_print,
        title=hall.name if hall else "",
    )


def printing_pdf(printing: Printing) -> bytes:
    from games.perms.paper_pdf import paper_pdf  # ReportLab is large, and seldom needed.

    run = print_run(printing)
    return paper_pdf(run, faces_from(printing.perm, printing.first_number, run.faces_needed))


def next_to_print(perm: Perm) -> int:
    """Return the face number after the latest run's last, or the first at the end of the perm."""
    latest = perm.printings.first()
    after = faces_from(perm, latest.last_number + 1, 1) if latest else {}
    return next(iter(after), perm.first_number)
