"""Commands for those who translate."""

from typing import Annotated

import typer

from safecity.cli.console import Output, note, open_output, write_output
from safecity.errors import SafeCityError
from safecity.paths import asset

_FOR_THE_BRIEF = """\
# The words of a SafeCity Explorer brief. Write each translation between the quotes after msgstr.
# Keep the words in {curly brackets} as they are."""
_SHIPPED = "# SafeCity Explorer's words, model-translated. No speaker has checked them."


def brief_language(code: Annotated[str, typer.Argument(help="Such as sw for Swahili.")], output: Output = None) -> None:
    """Write the words to translate, for `brief --language FILE`: as a spreadsheet (-o FILE.xlsx), or a .po file."""
    from safecity.translations.catalogues import empty_like, write_catalogue
    from safecity.translations.offered import Languages
    from safecity.translations.upkeep import in_line
    from safecity.workspace.own_languages import language_spreadsheet

    if output and output.exists():
        raise SafeCityError(f"{output} is there already, and may hold a translation; name a new file.")
    if output and output.suffix.lower() == ".xlsx":
        write_output(output, language_spreadsheet(Languages(), code))
        return
    empty = empty_like(code)
    empty.header_comment = _FOR_THE_BRIEF
    with open_output(output) as stream:
        stream.write(write_catalogue(in_line(empty, whole_app=False)).decode())


def translations(
    codes: Annotated[list[str] | None, typer.Argument(help="Only these languages. A new one is begun.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Change no file, and fail if anything is missing.")] = False,
) -> None:
    """Bring the catalogues in assets/locales in line with the source, and list the messages that each lacks."""
    from safecity.translations import catalogues, offered, upkeep

    is_whole = True
    for code in map(catalogues.usual_code, codes or sorted({*offered.WHOLE_APP, *offered.shipped_codes()} - {"en"})):
        if before := offered.shipped(code):
            catalogue = catalogues.read_catalogue(before)
        else:
            catalogue = catalogues.empty_like(code)
            catalogue.header_comment, catalogue.last_translator = _SHIPPED, catalogues.BY_A_MODEL
        catalogue = upkeep.in_line(catalogue, whole_app=code in offered.WHOLE_APP)
        if not check:
            asset(f"locales/{code}.po").write_bytes(catalogues.write_catalogue(catalogue))
        missing = upkeep.missing(catalogue)
        with open_output(None) as stream:
            stream.writelines(f"{code}\t{catalogues.english_variants(each)[0]}\n" for each in missing)
        note(f"{code}: {len(missing):,} of {len(catalogue):,} messages are missing or have a broken placeholder.")
        is_whole &= not missing
    if check and not is_whole:
        raise typer.Exit(1)
