"""This module answers with a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(
    name: str, content: bytes | str, content_type: str, *, inline: bool = False
) -> HttpResponse:
    """Have the browser save the file under this name or, with `inline`, show it."""
    disposition = content_disposition_header(as_attachment=not inline, filename=name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
