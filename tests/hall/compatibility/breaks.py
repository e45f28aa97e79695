"""What a program written for one OpenAPI schema would find broken in the next.

A request may come to accept more, and an answer may come to say more. Anything else is a break.
"""

from dataclasses import dataclass, replace
from math import inf

CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")


def breaks(old, new):
    """One sentence for each."""
    found = []
    for path, operations in old["paths"].items():
        for method, was in operations.items():
            now = new["paths"].get(path, {}).get(method)
            faults = operation_breaks(was, now, Shapes(old, new)) if now else ["is gone"]
            found += [f"{method.upper()} {path} {fault}" for fault in faults]
    return found


def operation_breaks(was, now, shapes):
    if was["operationId"] != now["operationId"]:
        yield f"is no longer named {was['operationId']}"
    if "anyone" not in now["x-roles"]:
        yield from (f"is closed to {role}" for role in was["x-roles"] if role not in now["x-roles"])
    asked = replace(shapes, asked=True)
    yield from asked.compare(parameters(was), parameters(now), "parameters")
    if "requestBody" in was:
        yield from asked.compare_content(was["requestBody"], now.get("requestBody", {}), "body")
    elif "requestBody" in now:
        for content in now["requestBody"]["content"].values():
            yield from asked.compare({"type": "object"}, content["schema"], "body")
    for status, answer in was["responses"].items():
        if status in now["responses"]:
            yield from shapes.compare_content(answer, now["responses"][status], "answer")
        else:
            yield f"no longer answers {status}"


def parameters(operation):
    """As the fields of one object."""
    named = {f"{each['in']}.{each['name']}": each for each in operation.get("parameters", ())}
    return {
        "type": "object",
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def resolved(schema, document):
    if "$ref" not in schema:
        return schema
    return resolved(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]], document)


def alternatives(schema, document):
    schema = resolved(schema, document)
    options = schema.get("anyOf") or schema.get("oneOf")
    return (
        [one for each in options for one in alternatives(each, document)] if options else [schema]
    )


def choices(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def members(schema):
    """The schemas of a list's items, and of a mapping's keys and values."""
    found = {f"[{place}]": each for place, each in enumerate(schema.get("prefixItems", ()))}
    patterned = next(iter(schema.get("patternProperties", {}).values()), None)
    values = patterned or schema.get("additionalProperties")
    found |= {"[]": schema.get("items"), ".*": values, " key": schema.get("propertyNames")}
    return {name: each for name, each in found.items() if isinstance(each, dict)}


@dataclass(frozen=True)
class Shapes:
    """Compares the schemas of two documents, as parts of a request or of an answer."""

    old: dict
    new: dict
    asked: bool = False
    inside: tuple = ()

    def compare_content(self, was, now, where):
        for kind, content in was.get("content", {}).items():
            if kind in now.get("content", {}):
                yield from self.compare(content["schema"], now["content"][kind]["schema"], where)
            else:
                yield f"{where} is no longer {kind}"

    def compare(self, was, now, where):
        """Each form that can be sent must fit some form that the receiver expects."""
        if self.asked and "default" in was and was["default"] != now.get("default"):
            yield f"{where} has another default"
        olds, news = alternatives(was, self.old), alternatives(now, self.new)
        for sent in olds if self.asked else news:
            pairs = [(sent, new) for new in news] if self.asked else [(old, sent) for old in olds]
            alike = [pair for pair in pairs if self.types_fit(*pair)]
            tries = (list(self.compare_alike(old, new, where)) for old, new in alike)
            yield from min(tries, key=len, default=[f"{where} has another type"])

    def types_fit(self, was, now):
        sent, expected = (was, now) if self.asked else (now, was)
        return expected.get("type") in (None, sent.get("type"))

    def compare_alike(self, was, now, where):
        if (id(was), id(now)) in self.inside:
            return  # A shape that holds itself.
        within = replace(self, inside=(*self.inside, (id(was), id(now))))
        if was.get("format") != now.get("format") and "format" in (now if self.asked else was):
            yield f"{where} has another format"
        if choices(was) and choices(now):
            yield from (
                f"{where} has lost {one}" for one in choices(was) if one not in choices(now)
            )
        if self.asked:
            yield from (f"{where} has a tighter {limit}" for limit in tightened(was, now))
        yield from within.compare_fields(was, now, where)
        for name, member in members(now).items():
            yield from within.compare(members(was).get(name, {}), member, where + name)

    def compare_fields(self, was, now, where):
        fields = now.get("properties", {})
        required, requires = set(was.get("required", ())), set(now.get("required", ()))
        for name, field in was.get("properties", {}).items():
            if name not in fields:
                yield f"{where}.{name} is gone"
                continue
            yield from self.compare(field, fields[name], f"{where}.{name}")
            if not self.asked and name in required - requires:
                yield f"{where}.{name} may be left out"
        if self.asked:
            yield from (f"{where}.{name} is now required" for name in sorted(requires - required))


def tightened(was, now):
    yield from (name for name in CEILINGS if now.get(name, inf) < was.get(name, inf))
    yield from (name for name in FLOORS if now.get(name, -inf) > was.get(name, -inf))
    if "pattern" in now and now["pattern"] != was.get("pattern"):
        yield "pattern"  # Whether one pattern takes in another is not worked out.
    if choices(now) and not choices(was):
        yield "choice"
