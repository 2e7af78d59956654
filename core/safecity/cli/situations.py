"""`safecity situations`."""

from typing import Annotated

import typer

from safecity.cli.console import note, progress_bar


def situations(
    themes: Annotated[bool, typer.Option("--themes", help="Judge the themes' names instead.")] = False,
) -> None:
    """Show how often each situation's finds in the corpus are right, by a model's stored verdicts."""
    if themes:
        _theme_names()
    else:
        _finds()


def _theme_names() -> None:
    from safecity.corpus.join import load_corpus
    from safecity.models.registry import load_model
    from safecity.models.scoring import score
    from safecity.reports import columns as col
    from safecity.research import theme_study

    corpus = load_corpus().reports
    mixed = theme_study.mixed_languages()
    files = {
        "The mixed-language file": (mixed, mixed[col.ID].notna()),
        "The corpus": (corpus, corpus[col.SPLIT] == "dev"),
    }
    for title, (reports, may_be_judged) in files.items():
        with progress_bar("Reading the stories") as progress:
            scores = score(reports[col.TEXT], load_model(), progress)
        found = theme_study.themes_of(reports[col.TEXT], scores)
        table = theme_study.truth_of_names(theme_study.stories_to_judge(reports, found, may_be_judged.to_numpy()))
        typer.echo(f"{title}\n{table.to_string()}\n")
        rest = sum(len(theme.rows) for theme in found if theme.is_rest)
        note(
            f"{table['holds'].sum()} of {len(table)} names are true of most of their sample: {table['true'].sum()} of "
            f"{table['judged'].sum()} judged stories, with {table['unjudged'].sum()} unjudged. "
            f"{rest:,} of {len(reports):,} stories fit no theme."
        )


def _finds() -> None:
    from safecity.analysis.situations import all_situations
    from safecity.corpus.join import load_corpus
    from safecity.research.situation_precision import finds_to_judge, precision, precision_by_language, stored_verdicts

    verdicts = stored_verdicts()
    table = precision(finds_to_judge(load_corpus().reports, verdicts), verdicts)
    table["offered"] = [not each.is_withheld for each in all_situations().values()]
    typer.echo(table.round(2).to_string())
    typer.echo(f"\nModel-written stories in the other languages\n{precision_by_language().to_string()}")
    shown = table[table["offered"]].sum()
    note(
        f"{shown['offered']:.0f} of {len(table)} situations are offered. Of their {shown['judged']:,.0f} judged finds "
        f"({shown['dev']:,.0f} in dev), {shown['right']:,.0f} are right ({shown['right'] / shown['judged']:.1%})."
    )
    if unjudged := table["unjudged"].sum():
        note(f"The word lists have changed: {unjudged:,} finds have no verdict in assets/situations/verdicts.csv.")
