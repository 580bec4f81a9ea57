"""`mazegrade presets`."""

import click

from grader.exercises.maze.description.loading import preset_names, preset_summary, preset_text


@click.command()
@click.argument("name", metavar="[NAME]", required=False, type=click.Choice(preset_names(), case_sensitive=False))
def presets(name: str | None) -> None:
    """List the ready-made tasks, or print one as a settings file to edit."""
    if name:
        click.echo(preset_text(name).encode(), nl=False)  # TOML is UTF-8 on any console
        return
    width = max(map(len, preset_names()))
    for each in preset_names():
        click.echo(f"{each:{width}}  {preset_summary(each)}")
