"""The server's routes, and the statuses, parameters and keys that its OpenAPI schema describes."""

import allennlp_extractive


def describe():
    from allennlp_extractive.commands.server.app import create_app

    app = create_app(allennlp_extractive.load(), max_body=1000, max_queue=1)
    schema = app.openapi()
    entries = {
        f"{method} {route.path}": []
        for route in app.routes
        for method in sorted(getattr(route, "methods", None) or ())
    }
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            entries[f"{method.upper()} {path}"] = list(_operation(operation))
    for name, component in schema["components"]["schemas"].items():
        entries[f"schema {name}"] = list(_keys(component))
    return entries


def _operation(operation):
    yield f"operation {operation['operationId']}"
    for parameter in operation.get("parameters", ()):
        name, schema = parameter["name"], parameter["schema"]
        yield f"?{name}, by default {schema.get('default')}"
        yield from (f"?{name}={value}" for value in schema.get("enum", ()))
    for status, response in operation["responses"].items():
        for media_type, content in response["content"].items():
            yield f"{status} {media_type}"
            yield from (f"{status} {key}" for key in _keys(content.get("schema", {})))


def _keys(schema, prefix=""):
    for key, inner in schema.get("items", schema).get("properties", {}).items():
        yield prefix + key
        yield from _keys(inner, f"{prefix}{key}.")


def breaks(recorded):
    today = describe()
    for name, parts in recorded.items():
        if name not in today:
            yield f"{name}: has gone"
        else:
            yield from (f"{name}: '{part}' has gone" for part in parts if part not in today[name])
