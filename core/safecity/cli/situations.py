"""`safecity situations`."""

import typer

from safecity.cli.console import note


def situations() -> None:
    """Show how often each situation's finds in the corpus are right, by a model's stored verdicts."""
    from safecity.analysis.language.situations import listed
    from safecity.corpus.join import load_corpus
    from safecity.research.situation_precision import finds_to_judge, precision, stored_verdicts

    verdicts = stored_verdicts()
    table = precision(finds_to_judge(load_corpus().reports, verdicts), verdicts)
    table["offered"] = [not each.is_withheld for each in listed().values()]
    typer.echo(table.round(2).to_string())
    shown = table[table["offered"]].sum()
    note(
        f"{shown['offered']:.0f} of {len(table)} situations are offered. Of their {shown['judged']:,.0f} judged finds "
        f"({shown['dev']:,.0f} in dev), {shown['right']:,.0f} are right ({shown['right'] / shown['judged']:.1%})."
    )
    if unjudged := table["unjudged"].sum():
        note(f"The word lists have changed: {unjudged:,} finds have no verdict in assets/situations/verdicts.csv.")
