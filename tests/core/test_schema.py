from collections import Counter
from typing import Literal

import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema
from pydantic import create_model

from core.shapes import Answer, Input
from core.web import api
from hall.staff.roles import MANAGER, Role

pytestmark = pytest.mark.django_db


def generate(patterns=None):
    GENERATOR_STATS.reset()
    schema = SchemaGenerator(patterns=patterns).get_schema(public=True)
    return schema, [*GENERATOR_STATS._warn_cache, *GENERATOR_STATS._error_cache]


def references(node):
    if isinstance(node, dict):
        yield from [node["$ref"]] if "$ref" in node else []
        node = list(node.values())
    if isinstance(node, list):
        for each in node:
            yield from references(each)


@pytest.fixture
def own_routes(monkeypatch):
    monkeypatch.setattr(api, "ROUTES", [])


def test_the_schema_is_valid_and_has_no_warnings():
    schema, warnings = generate()
    assert warnings == []
    validate_schema(schema)
    named = {f"#/components/schemas/{name}" for name in schema["components"]["schemas"]}
    assert set(references(schema)) <= named


def test_every_route_is_described_once(client):
    paths = client.get("/api/v1/schema/").json()["paths"]
    operations = [operation for path in paths.values() for operation in path.values()]
    described = Counter(operation["operationId"] for operation in operations)
    assert described == Counter(route.function.__name__ for route in api.ROUTES)
    assert [each["operationId"] for each in operations if not each.get("summary")] == []


def test_lists_queries_and_uploads_are_described(own_routes):
    class Dauber(Answer):
        colour: str

    class Search(Input):
        role: Role
        size: Literal["big", "small"] = "big"

    @api.get("daubers/", MANAGER)
    def list_daubers(request, query: Search) -> list[Dauber]: ...

    @api.post("daubers/", MANAGER, upload=True, status=201)
    def load_daubers(request, body: Search) -> Dauber | None: ...

    schema, warnings = generate(api.urlpatterns())
    listing, loading = (schema["paths"]["/api/v1/daubers/"][method] for method in ("get", "post"))
    assert warnings == []
    assert listing["responses"]["200"]["content"]["application/json"]["schema"] == {
        "type": "array",
        "items": {"$ref": "#/components/schemas/Dauber"},
    }
    assert [(each["name"], each.get("required", False)) for each in listing["parameters"]] == [
        ("role", True),
        ("size", False),
    ]
    form = loading["requestBody"]["content"]["multipart/form-data"]["schema"]
    assert form["required"] == ["role", "file"]
    assert set(schema["components"]["schemas"]) == {"Dauber", "Role", "Error", "Problem"}


def test_two_shapes_of_one_name_are_a_warning(own_routes):
    by_colour, by_size = create_model("Dauber", colour=str), create_model("Dauber", size=int)

    @api.get("colours/", MANAGER)
    def colours(request) -> list[by_colour]: ...

    @api.get("sizes/", MANAGER)
    def sizes(request) -> list[by_size]: ...

    (warning,) = generate(api.urlpatterns())[1]
    assert "Two different shapes are named Dauber" in warning
