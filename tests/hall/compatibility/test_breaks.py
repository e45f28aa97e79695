"""The checker itself, on schemas made from pairs of small routes."""

from datetime import date
from typing import Annotated, Literal

import pytest
from drf_spectacular.generators import SchemaGenerator
from pydantic import Field, create_model

from core.shapes import Answer, Input
from core.web import api
from core.web.access import ANYONE
from hall.staff.roles import CASHIER, MANAGER
from tests.hall.compatibility.breaks import breaks


def limited(kind, **limits):
    return Annotated[kind, Field(**limits)]


def ink(**fields):
    return create_model("Ink", __base__=Answer, **fields)


class Box(Answer):
    boxes: list["Box"]


@pytest.fixture
def faults(monkeypatch):
    def schema(address="daubers/", roles=(CASHIER,), status=200, name="add", **shapes):
        def route(): ...

        route.__name__ = name
        route.__annotations__ = {
            part: create_model(part.title(), __base__=Input, **shapes[part])
            for part in ("body", "query")
            if part in shapes
        } | {"return": create_model("Dauber", __base__=Answer, **shapes.get("answer", {}))}
        monkeypatch.setattr(api, "ROUTES", [])
        api.post(address, *roles, status=status)(route)
        return SchemaGenerator(patterns=api.urlpatterns()).get_schema(public=True)

    return lambda was, now: [
        fault.removeprefix("POST /api/v1/daubers/ ")
        for fault in breaks(schema(**was), schema(**now))
    ]


@pytest.mark.parametrize(
    ("was", "now", "expected"),
    [
        ({}, {"address": "markers/"}, ["is gone"]),
        ({}, {"name": "make"}, ["is no longer named add"]),
        ({}, {"status": 201}, ["no longer answers 200"]),
        ({}, {"roles": [MANAGER]}, ["is closed to cashier"]),
        ({"roles": [ANYONE]}, {}, ["is closed to anyone"]),
        ({}, {"roles": [CASHIER, MANAGER]}, []),
        ({}, {"roles": [ANYONE]}, []),
        ({"query": {"size": (int, 1)}}, {}, ["parameters.query.size is gone"]),
        ({}, {"query": {"size": int}}, ["parameters.query.size is now required"]),
        ({}, {"query": {"size": (int, 1)}}, []),
        ({"body": {"size": int}}, {}, ["body is no longer application/json"]),
        ({"body": {"size": int}}, {"body": {}}, ["body.size is gone"]),
        ({}, {"body": {"size": int}}, ["body.size is now required"]),
        ({}, {"body": {"size": (int, 1)}}, []),
        ({"answer": {"size": int}}, {}, ["answer.size is gone"]),
        ({}, {"answer": {"size": int}}, []),
    ],
)
def test_a_change_to_a_route(faults, was, now, expected):
    assert faults(was, now) == expected


@pytest.mark.parametrize(
    ("was", "now", "expected"),
    [
        (int, str, " has another type"),
        (int | None, int, " has another type"),
        (list[int], list[str], "[] has another type"),
        (str, date, " has another format"),
        ((int, 1), (int, 2), " has another default"),
        (Literal["red", "blue"], Literal["red"], " has lost blue"),
        (str, Literal["red"], " has a tighter choice"),
        (limited(int, le=9) | None, limited(int, le=8) | None, " has a tighter maximum"),
        (int, limited(int, ge=0), " has a tighter minimum"),
        (str, limited(str, max_length=9), " has a tighter maxLength"),
        (str, limited(str, pattern="^a"), " has a tighter pattern"),
        (list[int], limited(list[int], max_length=9), " has a tighter maxItems"),
        (int, int | None, None),
        (int, (int, 1), None),
        (Literal["red"], Literal["red", "blue"], None),
        (limited(int, ge=1, le=8), limited(int, ge=0, le=9), None),
    ],
)
def test_a_change_to_a_field_of_a_request(faults, was, now, expected):
    found = faults({"body": {"ink": was}}, {"body": {"ink": now}})
    assert found == ([f"body.ink{expected}"] if expected else [])


@pytest.mark.parametrize(
    ("was", "now", "expected"),
    [
        (int, str, " has another type"),
        (int, int | None, " has another type"),
        (date, str, " has another format"),
        (dict[str, int], dict[str, str], ".* has another type"),
        (tuple[int, int], tuple[int, str], "[1] has another type"),
        (Literal["red", "blue"], Literal["red"], " has lost blue"),
        (list[ink(shade=str)] | None, list[ink()] | None, "[].shade is gone"),
        (int | None, int, None),
        (Literal["red"], Literal["red", "blue"], None),
        (ink(shade=str), create_model("Paint", __base__=Answer, shade=str), None),
        (Box, Box, None),
    ],
)
def test_a_change_to_a_field_of_an_answer(faults, was, now, expected):
    found = faults({"answer": {"ink": was}}, {"answer": {"ink": now}})
    assert found == ([f"answer.ink{expected}"] if expected else [])
