"""These routes export and import the set-up file."""

from django.http import HttpResponse
from django.utils.text import slugify

from core.web import api
from core.web.api import ApiRequest
from core.web.downloads import download
from hall.details.selectors.hall import the_hall
from hall.staff.roles import MANAGER
from planning.services import setup_file
from planning.setup_file.contents import MAX_BYTES
from planning.setup_file.shapes import Imported

FORM_OVERHEAD_BYTES = 10_000


@api.get("set-up-file/export/", MANAGER)
def export_setup(request: ApiRequest) -> HttpResponse:
    """The whole set-up, as one versioned JSON file."""
    hall = the_hall()
    name = f"{slugify(hall.name) or 'hall'}-set-up-{hall.today()}.json"
    return download(name, setup_file.export_setup(), "application/json")


@api.post("set-up-file/", MANAGER, upload=True, upload_bytes=MAX_BYTES + FORM_OVERHEAD_BYTES)
def import_setup(request: ApiRequest) -> Imported:
    """Replace the set-up with a file's, whole or not at all."""
    return setup_file.import_setup(actor=request.actor, content=request.file.read(MAX_BYTES + 1))
