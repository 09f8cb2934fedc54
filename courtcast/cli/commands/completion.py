"""`completion`."""

import click
from click.shell_completion import get_completion_class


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
