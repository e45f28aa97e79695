"""This command records the paper that a hall prints for itself."""

from core import clock
from core.commands import command, note
from core.errors import BadInput
from games.models.paper import Printing
from games.perms.paper import MAX_SHEETS
from games.selectors.paper import get_face, get_perm
from games.selectors.printing import print_run
from games.shapes.paper import PaperToPrint
from hall.staff.models import Staff


@command("paper.printed")
def print_paper(*, actor: Staff | None, perm_id: int, order: PaperToPrint) -> Printing:
    """Record a run and the faces that it takes. Its PDF is drawn from the record when asked for."""
    printing = Printing(perm=get_perm(perm_id), at=clock.now(), **order.model_dump())
    printing.last_number = _last_number(printing)
    earlier = printing.perm.printings.filter(
        serial__iexact=printing.serial,
        first_number__lte=printing.last_number,
        last_number__gte=printing.first_number,
    ).first()
    if earlier:
        raise BadInput.at(
            "serial",
            f"Serial {earlier.serial} already has faces {earlier.first_number} to "
            f"{earlier.last_number}. Use a new serial, or start at another face.",
        )
    printing.save()
    note(perm=printing.perm.name, order=order, last_number=printing.last_number)
    return printing


def _last_number(printing: Printing) -> int:
    run, first = print_run(printing), printing.first_number
    if run.sheets > MAX_SHEETS:
        raise BadInput.at(
            "books",
            f"That is {run.sheets:,} sheets, and a run holds at most {MAX_SHEETS}. "
            f"Print {MAX_SHEETS // (run.sheets // run.books)} now, and the rest as another run.",
        )
    get_face(printing.perm, first)
    numbers = printing.perm.faces.filter(number__gte=first).order_by("number")
    taken = list(numbers.values_list("number", flat=True)[: run.faces_needed])
    if len(taken) < run.faces_needed:
        raise BadInput.at(
            "books",
            f"That needs {run.faces_needed:,} faces, and the perm has {len(taken):,} from "
            f"face {first} on. Print fewer, or start at an earlier face.",
        )
    return taken[-1]
