"""Sending a list from a spreadsheet through the API."""

from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.hall import Refused


def send_list(person, address, content, headers=None, **fields):
    content = content.encode() if isinstance(content, str) else content
    response = person.client.post(
        f"/api/v1/lists/{address}/",
        {"file": SimpleUploadedFile("list.csv", content), **fields},
        headers={"Idempotency-Key": uuid4().hex, **(headers or {})},
    )
    if response.status_code >= 400:
        raise Refused(response.status_code, response.json()["error"])
    return response.json()
