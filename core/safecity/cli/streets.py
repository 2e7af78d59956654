"""`safecity streets`."""

from pathlib import Path
from typing import Annotated

import typer

from safecity.cli.console import note, progress_bar
from safecity.errors import SafeCityError


def streets(
    file: Annotated[Path | None, typer.Argument(help="An MBTiles file of OpenMapTiles vector tiles.")] = None,
    city: Annotated[
        str | None,
        typer.Option(help='Download this city from OpenFreeMap: "Pune", "Hyderabad, India" or "18.52,73.86".'),
    ] = None,
    remove: Annotated[str | None, typer.Option(help='Remove the pack of this name, or "all".')] = None,
) -> None:
    """Install a city's streets, which every page and command then uses offline. With no option, list the packs."""
    from safecity.geography import gazetteer
    from safecity.geography.streets import download, mbtiles, packs

    if sum(each is not None for each in (file, city, remove)) > 1:
        raise SafeCityError("Choose one of FILE, --city and --remove.")
    if file:
        with progress_bar("Installing streets") as progress:
            pack = mbtiles.install_file(file, progress)
        note(pack.news)
    elif city is not None:
        town = gazetteer.town_called(city)
        note(download.what_it_reveals(town))
        with progress_bar("Downloading streets") as progress:
            news = download.download(town, progress)
        note(news)
    elif remove is not None:
        name = remove.strip().casefold()
        here = packs.installed().packs
        chosen = [each for each in here if name in ("all", each.name.casefold(), each.name.casefold().split(",")[0])]
        if not chosen and name != "all":
            raise SafeCityError(f"No pack is called '{remove}'; `safecity streets` lists them.")
        for pack in chosen:
            pack.remove()
            note(f"The streets of {pack.name} are removed.")
        download.discard_unfinished()
    else:
        for pack in (here := packs.installed().packs):
            typer.echo(f"{pack.name} ({pack.megabytes:.1f} MB)")
        if not here:
            note("No streets are installed. Give an MBTiles file, or a --city to download.")
