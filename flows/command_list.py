"""The commands by purpose, as `courtcast --help` lists them."""

import click

SECTIONS = {
    "Start here": {
        "run": "Load files, build features, backtest and train.",
        "status": "Say what the warehouse holds and what to do next.",
    },
    "Forecast": {
        "predict": "Forecast one match, or a file of fixtures.",
        "simulate": "Give each player's chances in a knockout draw.",
        "points": "Give game, set and match chances from any score.",
        "outlook": "Forecast a player's next five seasons.",
    },
    "Look inside": {
        "sql": "Run a read-only query.",
        "report": "Write the HTML report.",
        "features": "List the features, with coverage and lineage.",
        "explain": "Show what drives a model or one forecast.",
    },
    "Judge models": {
        "backtest": "Rank models on matches that they have not seen.",
        "subsets": "Rank every subset of some features.",
        "bets": "Try betting strategies on stored forecasts.",
        "reproduce": "Set a published study's tables beside ours.",
        "leak-test": "Check by experiment that nothing reads the future.",
        "replay": "Fit a stored run again, and compare the forecasts.",
    },
    "One step at a time": {
        "fetch": "Download results and odds.",
        "ingest": "Load files or folders.",
        "build": "Build the features, and check them.",
        "train": "Fit the models on all history.",
        "fit-filter": "Refit the skill filter's constants.",
    },
    "Upkeep": {
        "retrain": "Load what has changed, and retrain.",
        "schedule": "Retrain on a timetable.",
        "prune": "Drop old runs' inputs, to shrink the file.",
        "completion": "Print the tab completion script for a shell.",
    },
}
SUMMARIES = {name: summary for section in SECTIONS.values() for name, summary in section.items()}


class SectionedGroup(click.Group):
    def add_command(self, cmd: click.Command, name: str | None = None) -> None:
        cmd.short_help = SUMMARIES[str(cmd.name)]
        super().add_command(cmd, name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for title, summaries in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(width), summaries[name]) for name in summaries if name in self.commands]
                )
