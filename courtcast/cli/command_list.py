"""The commands by purpose, as `courtcast --help` lists them."""

from importlib import import_module

import click

# Each command has its module in `commands/`, and its summary.
SECTIONS = {
    "Start here": {
        "run": ("modelling", "Load files, build features, backtest and train."),
        "status": ("status", "Say what the warehouse holds and what to do next."),
    },
    "Forecast": {
        "predict": ("predicting", "Forecast one match, or a file of fixtures."),
        "simulate": ("simulating", "Give each player's chances in a knockout draw."),
        "ledger": ("ledger", "List the bets that you placed, settled."),
        "alias": ("ledger", "Remember what a player's or an event's name means."),
        "points": ("points", "Give game, set and match chances from any score."),
        "outlook": ("outlooks", "Forecast a player's next five seasons."),
    },
    "Look inside": {
        "sql": ("querying", "Run a read-only query."),
        "report": ("reporting", "Write the HTML report."),
        "features": ("auditing", "List the features, with coverage and lineage."),
        "explain": ("explaining", "Show what drives a model or one forecast."),
    },
    "Judge models": {
        "backtest": ("modelling", "Rank models on matches that they have not seen."),
        "subsets": ("modelling", "Rank every subset of some features."),
        "bets": ("betting", "Try betting strategies on stored forecasts."),
        "reproduce": ("reproducing", "Set a published study's tables beside ours."),
        "leak-test": ("auditing", "Check by experiment that nothing reads the future."),
        "replay": ("auditing", "Fit a stored run again, and compare the forecasts."),
    },
    "Bring your own": {
        "init": ("project", "Lay out a project, with an example of each part."),
        "dbt": ("project", "Run any dbt command on our project and yours."),
        "compare": ("modelling", "Say whether an edited feature beats its last version."),
        "write-predictions": ("predicting", "Store and score forecasts that were made elsewhere."),
    },
    "One step at a time": {
        "fetch": ("loading", "Download results and odds."),
        "ingest": ("loading", "Load files or folders."),
        "build": ("loading", "Build the features, and check them."),
        "train": ("modelling", "Fit the models on all history."),
        "fit-filter": ("modelling", "Refit the skill filter's constants."),
    },
    "Upkeep": {
        "retrain": ("upkeep", "Load what has changed, and retrain."),
        "schedule": ("upkeep", "Retrain on a timetable."),
        "ui": ("upkeep", "Show past runs in Prefect's page."),
        "prune": ("upkeep", "Drop old runs' inputs, to shrink the file."),
        "completion": ("completion", "Print the tab completion script for a shell."),
    },
}
COMMANDS = {name: entry for section in SECTIONS.values() for name, entry in section.items()}


class SectionedGroup(click.Group):
    """A command's module is imported only when that command is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            self.commands = {name: click.Command(name) for name in COMMANDS}  # Click suggests the nearest of these.
            return None
        module, summary = COMMANDS[cmd_name]
        command: click.Command = getattr(import_module(f"courtcast.cli.commands.{module}"), cmd_name.replace("-", "_"))
        command.short_help = summary
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), summary) for name, (_, summary) in commands.items()])
