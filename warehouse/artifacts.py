"""A stored model is a zip file whose `schema.json` names each class. Before format 4, the classes had other names."""

import io
import json
import zipfile

from duckdb import DuckDBPyConnection

_RENAMED = {
    '"modeling.estimators.': '"courtcast.modeling.estimators.',
    '"__class__": "Need", "__module__": "courtcast.': '"__class__": "RequiredInput", "__module__": "courtcast.',
}


def current_artifact(artifact: bytes) -> bytes:
    """The same model under today's names. Its fitted arrays are copied as they are."""
    with zipfile.ZipFile(io.BytesIO(artifact)) as old:
        schema = json.loads(old.read("schema.json"))
        if not schema["__module__"].startswith("modeling."):
            return artifact
        fields = schema["content"]["content"]
        fields["required_input"] = fields.pop("need")
        text = json.dumps(schema)
        for before, after in _RENAMED.items():
            text = text.replace(before, after)
        with zipfile.ZipFile(rewritten := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
            for name in old.namelist():
                new.writestr(name, text if name == "schema.json" else old.read(name))
    return rewritten.getvalue()


def rename_stored_classes(connection: DuckDBPyConnection) -> None:
    for table, column in (("store.models", "artifact"), ("store.run_models", "recipe")):
        for row, artifact in connection.execute(
            f"select rowid, {column} from {table} where {column} is not null"
        ).fetchall():
            connection.execute(f"update {table} set {column} = ? where rowid = ?", [current_artifact(artifact), row])
