"""`safecity attack-briefs`."""

from functools import partial
from typing import Annotated

import typer

from safecity.cli.console import progress_bar


def attack_briefs(
    pairs: Annotated[int, typer.Option(min=100, help="How many pairs of briefs to make for each kind of file.")] = 1000,
    years: Annotated[int, typer.Option(min=5, help="How many years of monthly briefs to make for each kind.")] = 30,
) -> None:
    """Measure how often a reader of several briefs guesses what one woman reported, on invented reports."""
    from safecity.research.brief_attack import Town, monthly_briefs, table, two_briefs

    town, results = Town(800), {}
    attacks = {
        "2 briefs on 40 reports": partial(two_briefs, Town(160), 40, pairs),
        "2 briefs on 200 reports": partial(two_briefs, Town(400), 200, pairs),
        "2 briefs on 30 rows of tick boxes": partial(two_briefs, Town(120, tick_boxes=True), 30, pairs),
        "12 briefs, 30 new reports a month": partial(monthly_briefs, town, years, is_still=False),
        "12 briefs, no other new report at her place": partial(monthly_briefs, town, years, is_still=True),
    }
    for name, attack in attacks.items():
        with progress_bar(name) as progress:
            results[name] = attack(progress=progress)
    typer.echo(table(results))
