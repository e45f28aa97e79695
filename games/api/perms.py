"""These routes import, generate, show and print perms."""

from django.core.cache import cache
from django.http import HttpResponse

from core.shapes import Window
from core.subprocesses.parent import in_subprocess
from core.web import api
from core.web.api import ApiRequest
from core.web.downloads import download
from games.models.paper import Perm
from games.selectors import paper, printing
from games.selectors.previews import perm_preview
from games.services import perms
from games.services.printing import print_paper as record_printing
from games.shapes.paper import (
    PaperToPrint,
    PermAnswer,
    PermFace,
    PermPreview,
    PermToGenerate,
    PermToImport,
    PrintingAnswer,
    ReadingProgress,
)
from hall.staff.roles import MANAGER, OVERSEERS


def _uploaded(request: ApiRequest) -> bytes:
    perms.refuse_if_too_large(request.file.size or 0)
    content: bytes = request.file.read()
    return content


def _progress_key(request: ApiRequest) -> str:
    return f"perm-progress-{request.actor.pk}"


@api.get("perms/", *OVERSEERS)
def list_perms(request: ApiRequest) -> list[PermAnswer]:
    """List the hall's perms."""
    return [PermAnswer.model_validate(perm) for perm in Perm.objects.all()]


@api.post("perms/", MANAGER, status=201, upload=True)
def import_perm(request: ApiRequest, body: PermToImport) -> PermAnswer:
    """Import a supplier's perm file.
    Text, .xlsx, .xls or .ods of up to 20 MB, in any known layout. A bad file is refused whole.
    """
    perm = perms.import_perm(actor=request.actor, name=body.name, content=_uploaded(request))
    return PermAnswer.model_validate(perm)


@api.post("perms/preview/", MANAGER, upload=True, once=False)
def preview_perm(request: ApiRequest) -> PermPreview:
    """Read a perm file without importing it."""
    key = _progress_key(request)
    try:
        read = perms.read_file(_uploaded(request), lambda *lines: cache.set(key, lines))
    finally:
        cache.delete(key)
    return perm_preview(read)


@api.get("perms/preview/progress/", MANAGER)
def get_perm_preview_progress(request: ApiRequest) -> ReadingProgress:
    """How far the preview of your file has got."""
    lines_read, lines = cache.get(_progress_key(request), (0, 0))
    return ReadingProgress(lines_read=lines_read, lines=lines)


@api.post("perms/generate/", MANAGER, status=201)
def generate_perm(request: ApiRequest, body: PermToGenerate) -> PermAnswer:
    """Generate a perm in which no two faces have the same numbers."""
    return PermAnswer.model_validate(perms.generate_perm(actor=request.actor, **body.model_dump()))


@api.get("perms/<int:perm_id>/", *OVERSEERS)
def get_perm(request: ApiRequest, perm_id: int) -> PermAnswer:
    """One perm."""
    return PermAnswer.model_validate(paper.get_perm(perm_id))


@api.delete("perms/<int:perm_id>/", MANAGER)
def remove_perm(request: ApiRequest, perm_id: int) -> None:
    """Remove a perm that has never been played or printed, and is in no program."""
    perms.remove_perm(actor=request.actor, perm_id=perm_id)


@api.get("perms/<int:perm_id>/faces/<int:number>/", *OVERSEERS)
def get_perm_face(request: ApiRequest, perm_id: int, number: int) -> PermFace:
    """One face of a perm."""
    return PermFace(number=number, squares=paper.get_face(paper.get_perm(perm_id), number))


@api.get("perms/<int:perm_id>/printings/", *OVERSEERS)
def list_printings(request: ApiRequest, query: Window, perm_id: int) -> list[PrintingAnswer]:
    """List a perm's print runs, newest first."""
    runs = paper.get_perm(perm_id).printings.all()[query.rows]
    return [PrintingAnswer.model_validate(run) for run in runs]


@api.post("perms/<int:perm_id>/printings/", MANAGER, status=201)
def print_paper(request: ApiRequest, body: PaperToPrint, perm_id: int) -> PrintingAnswer:
    """Record a print run of a perm's faces."""
    run = record_printing(actor=request.actor, perm_id=perm_id, order=body)
    return PrintingAnswer.model_validate(run)


@api.get("printings/<int:printing_id>/paper.pdf", MANAGER)
def download_paper(request: ApiRequest, printing_id: int) -> HttpResponse:
    """A print run's paper, as a PDF."""
    run = printing.get_printing(printing_id)
    name = f"paper-{run.serial}-{run.first_number}-{run.last_number}.pdf"
    return download(name, in_subprocess(printing.printing_pdf, run), "application/pdf")
