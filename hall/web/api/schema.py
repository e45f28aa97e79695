"""These routes serve the API's schema and its documentation."""

from functools import cache

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

from core.web import api
from core.web.access import ANYONE
from core.web.api import ApiRequest
from core.web.view import django_request


@cache
def _schema() -> bytes:
    schema = SchemaGenerator().get_schema(public=True)
    return bytes(OpenApiJsonRenderer().render(schema))


@api.get("schema/", ANYONE)
def get_schema(request: ApiRequest) -> HttpResponse:
    """This API's OpenAPI 3.1 description, as JSON."""
    return HttpResponse(_schema(), content_type="application/json")


@api.get("docs/", ANYONE)
def get_docs(request: ApiRequest) -> HttpResponse:
    """These docs, as a page that needs no internet."""
    page = django_request(request.http)
    return render(page, "hall/api_docs.html", {"csrf": get_token(page)})
