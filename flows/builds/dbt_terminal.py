"""The process in which dbt runs a command that the user has typed."""

import gc

if __name__ == "__main__":
    gc.set_threshold(1_000_000)  # As in `dbt_worker`.
    from dbt.cli.main import cli

    cli(prog_name="courtcast dbt")
