"""`completion`, and the words that a shell is offered. Each press of Tab starts courtcast, so these import nothing."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import click
from click.shell_completion import get_completion_class

from flows.settings import load_settings
from warehouse.errors import CourtcastError

Completer = Callable[[click.Context, click.Parameter, str], list[str]]

# As in `modeling.estimators.catalogue`, which takes a second to import.
MODEL_NAMES = (
    *("rank", "elo", "market", "market_power", "market_shin", "market_recalibrated", "logistic", "xgboost"),
    *("fundamental", "informed", "blend", "markov", "favourite", "linear_logit", "spline_logit", "lasso"),
    *("surface_lasso", "elastic_net", "tree", "random_forest", "gradient_boosting", "tuned_xgboost", "linear_svm"),
    *("radial_svm", "neural_network", "ensemble"),
)


def offering(words: Iterable[str]) -> Completer:
    """Completes a word, or the last of several with commas between them."""

    def complete(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
        before, comma, last = typed.rpartition(",")
        return [before + comma + word for word in words if word.startswith(last) and word not in before.split(",")]

    return complete


def offering_models(*others: str) -> Completer:
    def complete(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
        names = [*MODEL_NAMES, *others]
        with suppress(CourtcastError):
            names += load_settings().models
        return offering(dict.fromkeys(names))(context, option, typed)

    return complete


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete commands, options and model names.

    Put your shell's line in ~/.bashrc, in ~/.zshrc after compinit, or in ~/.config/fish/config.fish:

    \b
    eval "$(courtcast completion bash)"
    eval "$(courtcast completion zsh)"
    courtcast completion fish | source
    """
    kind = get_completion_class(shell)
    assert kind is not None
    script = kind(context.find_root().command, {}, "courtcast", "_COURTCAST_COMPLETE").source()
    # Click's fish script splits a line at every comma, which would cut "elo,logistic" short.
    click.echo(script.replace('string split ","', 'string split --max 1 ","'))


COMMANDS = (completion,)
