"""This module describes each route to drf-spectacular, from the annotations that validate it."""

from functools import cache
from typing import Any

from django.conf import settings
from drf_spectacular.drainage import warn
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from core import questions
from core.web.access import ANYONE
from core.web.errors import Error
from core.web.routes import KEY_HEADER, Route

REFERENCE = "#/components/schemas/{model}"
WAYS_IN = {
    "token": {"type": "http", "scheme": "bearer"},
    "signedIn": {"type": "apiKey", "in": "cookie", "name": settings.SESSION_COOKIE_NAME},
}


@cache
def _described(hint: Any, mode: JsonSchemaMode) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return a type's schema, and those that it refers to.

    It is cached, because drf-spectacular asks five times for each answer.
    """
    schemas, shared = TypeAdapter.json_schemas(
        [(0, mode, TypeAdapter(hint))], ref_template=REFERENCE
    )
    return schemas[0, mode], shared.get("$defs", {})


class RouteSchema(AutoSchema):
    @property
    def route(self) -> Route:
        route: Route = self.view.routes[self.method]  # type: ignore[attr-defined]
        return route

    def get_operation_id(self) -> str:
        return self.route.name

    def get_summary(self) -> str:
        return (self.route.function.__doc__ or "").partition("\n")[0]

    def get_description(self) -> str:  # type: ignore[override]
        more = (self.route.function.__doc__ or "").partition("\n")[2]
        return f"{' '.join(more.split())}\n\nOpen to: {', '.join(self.route.access)}.".strip()

    def get_extensions(self) -> dict[str, Any]:
        return {"x-roles": list(self.route.access)}

    def get_tags(self) -> list[str]:
        module = self.route.function.__module__.removesuffix(".api")
        return [module.rpartition(".")[2].replace("_", " ")]

    def get_auth(self) -> list[dict[str, Any]]:
        if ANYONE in self.route.access:
            return []
        for name, scheme in WAYS_IN.items():
            self.registry.register_on_missing(
                ResolvedComponent(name, ResolvedComponent.SECURITY_SCHEMA, scheme, name)
            )
        return [{name: []} for name in WAYS_IN]

    def get_override_parameters(self) -> list[Any]:
        parameters = []
        if "query" in self.route.hints:
            query = self._fields_of(self.route.hints["query"])
            parameters += [
                OpenApiParameter(name, each, required=name in query.get("required", ()))
                for name, each in query["properties"].items()
            ]
        if self.route.once:
            purpose = "Send the same key again after a lost answer: the work is done once."
            key = {"type": "string", "maxLength": 100}
            parameters.append(OpenApiParameter(KEY_HEADER, key, "header", description=purpose))
        if self.method != "GET":
            purpose = "Send `none` to be asked about likely slips, then each question's id as well."
            parameters.append(
                OpenApiParameter(questions.HEADER, str, "header", description=purpose)
            )
        return parameters

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        """Add the body. drf-spectacular leaves out a DELETE's, and calls a plain one optional."""
        operation = super().get_operation(*args, **kwargs)
        if operation and (body := self._body()):
            content = {kind: {"schema": schema} for kind, schema in body.items()}
            operation["requestBody"] = {"required": True, "content": content}
        return operation

    def get_request_serializer(self) -> None:
        return None

    def _body(self) -> Any:
        shape = self.route.hints.get("body")
        if not self.route.upload:
            return shape and {"application/json": self._schema_of(shape, "validation")}
        form: Any = self._fields_of(shape) if shape else {"type": "object", "properties": {}}
        form["properties"]["file"] = {"type": "string", "format": "binary"}
        form["required"] = [*form.get("required", ()), "file"]
        return {"multipart/form-data": form}

    def get_response_serializers(self) -> Any:
        answer, status = self.route.hints["return"], self.route.status
        refused = OpenApiResponse(self._schema_of(Error), "Refused. Nothing was changed.")
        if self.route.sends_a_file:
            success: Any = {(status, "*/*"): OpenApiResponse(OpenApiTypes.BINARY, "A file.")}
        else:
            schema = None if status == 204 else self._schema_of(answer) or {"title": "Anything"}
            success = {status: OpenApiResponse(schema, "Done.")}
        return {**success, "default": refused}

    def _schema_of(self, hint: Any, mode: JsonSchemaMode = "serialization") -> dict[str, Any]:
        schema, shared = _described(hint, mode)
        self._share(shared)
        return dict(schema)

    def _fields_of(self, shape: Any) -> dict[str, Any]:
        schema: dict[str, Any] = shape.model_json_schema(ref_template=REFERENCE)
        self._share(schema.pop("$defs", {}))
        return schema

    def _share(self, schemas: dict[str, Any]) -> None:
        for name, schema in schemas.items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, name)
            self.registry.register_on_missing(component)
            # pydantic puts the module before a name that it meets twice in one shape.
            if self.registry[component].schema != schema or "__" in name.strip("_"):
                warn(f"Two different shapes are named {name}. Rename one.")
