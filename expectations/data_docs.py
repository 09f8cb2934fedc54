"""Great Expectations' pages load scripts, styles and a logo from other hosts, so ours are made to stand alone."""

import re
import shutil
from pathlib import Path
from typing import Any

_FROM_ELSEWHERE = re.compile(r"<script\b.*?</script>|<(?:link|img)\b[^>]*>|<footer\b.*?</footer>", re.DOTALL)
_HEAD = """<head>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.5 system-ui, sans-serif; max-width: 60rem; margin: auto; padding: 1rem }
table { border-collapse: collapse; width: 100% } td, th { border-top: 1px solid #ddd; padding: .4rem; text-align: left }
.badge { background: #eee; padding: 0 .3em } .col-md-2, .nav-tabs, .collapse, a[data-toggle], button { display: none }
.fa-check-circle::before { content: "✔ "; color: green } .fa-times::before { content: "✘ "; color: #c00 }
body::before { content: "DuckDB reduced each table first, so rows and shares here are those of a summary or a sample." }
</style>"""


def site_in(folder: Path) -> Any:
    store = {"class_name": "TupleFilesystemStoreBackend", "base_directory": str(folder / "docs")}
    return {"class_name": "SiteBuilder", "show_how_to_buttons": False, "store_backend": store}


def escape_results(context: Any) -> None:
    """The pages would show a failing value as HTML."""
    store = context.validation_results_store
    for key in store.list_keys():
        text = store.serialize(store.get(key))
        store.update(key, store.deserialize(text.replace("<", "&lt;").replace(">", "&gt;")))


def make_self_contained(folder: Path) -> Path:
    """Return the index, whose list of results a script would have drawn."""
    site, rows = folder / "docs", []
    shutil.rmtree(site / "static", ignore_errors=True)
    for page in sorted(site.glob("*/**/*.html")):
        text = _rewrite(page)
        if (place := page.relative_to(site)).parts[0] == "validations":
            mark = "fa-times" if "fa-times" in text.partition("<body")[2] else "fa-check-circle"
            rows.append(f'<tr><td><i class="{mark}"></i><a href="{place.as_posix()}">{place.parts[1]}</a></td></tr>')
    _rewrite(site / "index.html", f"<body><h1>The gate: {folder.name}</h1><table>{''.join(rows)}</table></body>")
    return site / "index.html"


def _rewrite(page: Path, body: str | None = None) -> str:
    text = _FROM_ELSEWHERE.sub("", page.read_text(encoding="utf-8")).replace("<head>", _HEAD, 1)
    page.write_text(text.partition("<body")[0] + body if body else text, encoding="utf-8")
    return text
