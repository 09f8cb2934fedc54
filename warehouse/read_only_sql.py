"""Running a user's SQL so that it changes nothing on disk.

A read-only connection guards only the warehouse: DuckDB still lets it write other files and databases.
"""

import re

from duckdb import DuckDBPyConnection, StatementType

from courtcast.warehouse.errors import CourtcastError

# What each kind of statement must look like. The connection itself confines the writing ones to temporary tables.
_HARMLESS = {
    StatementType.SELECT: r".*",
    StatementType.CALL: r".*",
    # DuckDB runs anything with a pivot in it as several statements.
    StatementType.MULTI: r"[(\s]*(select|with|from|pivot|create)\b.*",
    StatementType.PRAGMA: r"pragma\s+(\w+_info|database_\w+|show\w*|version|platform|functions)\b.*",
    StatementType.CREATE: r"(?!create\s+(or\s+replace\s+)?(persistent\s+)?secret\b).*",
    StatementType.INSERT: r".*",
    StatementType.ATTACH: r"attach\s+(database\s+)?'[^']*'(\s+as\s+\w+)?(\s*\(\s*read_only\s*\))?",
    StatementType.SET: r"use\s.*|set\s+(variable|time\s*zone|schema|search_path|threads|memory_limit)\b.*",
}
_EXPLAIN = re.compile(r"explain\s*(analy[sz]e\b|\([\w\s,]*\))?", re.IGNORECASE)
# These can be selected from, and write to a file that they are given.
_WRITING_FUNCTIONS = re.compile(r"""\benable_(logging|profiling)"?\s*\(""", re.IGNORECASE)
_COMMENTS = re.compile(r"('[^']*')|--[^\n]*|/\*.*?\*/", re.DOTALL)


def execute_read_only(connection: DuckDBPyConnection, sql: str) -> DuckDBPyConnection:
    """`connection` is a read-only one. If any statement is refused, none is run."""
    _refuse_writing(connection, sql)
    return connection.execute(sql)


def _refuse_writing(connection: DuckDBPyConnection, sql: str) -> None:
    for statement in connection.extract_statements(sql):
        text = _COMMENTS.sub(lambda found: found[1] or " ", statement.query).strip(" \t\r\n;")
        if statement.type == StatementType.EXPLAIN and (prefix := _EXPLAIN.match(text)):
            _refuse_writing(connection, text[prefix.end() :])
        elif _WRITING_FUNCTIONS.search(text) or not re.fullmatch(
            _HARMLESS.get(statement.type, "(?!)"), text, re.IGNORECASE | re.DOTALL
        ):
            raise CourtcastError(
                f"`sql` is read-only, and this statement could change something on disk: {text[:60]}\n"
                "To save a query's rows, add `--format csv > FILE`."
            )
