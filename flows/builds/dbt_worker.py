"""The process in which dbt runs. It parses the project at once, and then builds what each request selects.

Requests and replies are lines of JSON on standard input and output. dbt's own log goes to standard error.
"""

import gc
import json
import os
import sys
from typing import Any, TextIO

from courtcast.flows.tethered import requests


def main(shared_arguments: list[str]) -> None:
    # dbt makes millions of objects that stay, and looking them over again and again took a fifth of its time.
    gc.set_threshold(1_000_000)
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    def report_progress(event: Any) -> None:
        if event.info.name == "LogStartLine" and event.data.node_info.resource_type == "model":
            _reply(replies, {"started": event.data.node_info.node_name, "share": event.data.index / event.data.total})

    parsed = dbtRunner().invoke(["parse", *shared_arguments])
    for line in requests():
        request = json.loads(line)
        os.environ.update(request["environment"])
        outcome = parsed
        if parsed.success:
            runner = dbtRunner(parsed.result, [report_progress])  # type: ignore[arg-type]
            outcome = runner.invoke([*request["selection"], *shared_arguments])
            DuckDBConnectionManager.close_all_connections()
        _reply(replies, {"failures": _failures(outcome)})


def _failures(outcome: Any) -> list[str]:
    if outcome.success:
        return []
    failed = [result for result in outcome.result or () if result.status in ("error", "fail")]
    # dbt wraps the leak check's message in a traceback.
    causes = [f"{result.node.name}: {str(result.message).rpartition('LeakError: ')[2].strip()}" for result in failed]
    return causes or [str(outcome.exception)]


def _reply(replies: TextIO, message: dict[str, Any]) -> None:
    replies.write(json.dumps(message) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
