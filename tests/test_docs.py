"""The manual names every command, option and variable and no other, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from safecity import hosting
from safecity.cli import app

ROOT = Path(__file__).parents[1]
COMMANDS_PAGE = ROOT / "docs" / "commands.md"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
PROGRAM = get_command(app)
# These pages also show other programs' options.
NOT_ONLY_OURS = {"installing.md", "architecture.md"}


def options_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def names_of(command):
    """Each option's long names. A switch has two, of which the docs need only one."""
    return [names for each in command.params if (names := options_in(" ".join([*each.opts, *each.secondary_opts])))]


def links(text, page):
    """Each link that stays in the project, as a file and an anchor."""
    targets = [each.partition("#") for each in re.findall(r"\]\(([^):\s]+)\)", text)]
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in targets]


def section(page, anchor):
    """What stands under a heading and its subheadings; the whole page for no anchor, and None for a wrong one."""
    text = page.read_text("utf-8")
    if not anchor:
        return text
    for heading in re.finditer(r"^(#+) (.+)", text, re.M):
        if re.sub(r"[^\w -]", "", heading[2].lower()).replace(" ", "-") == anchor:
            return re.split(rf"^#{{1,{len(heading[1])}}} ", text[heading.end() :], flags=re.M)[0]
    return None


@pytest.mark.parametrize("name", PROGRAM.commands)
def test_a_command_has_a_row_that_gives_or_links_to_each_of_its_options(name):
    row = re.search(rf"^\| `safecity {name}[ `].*", COMMANDS_PAGE.read_text("utf-8"), re.M)
    assert row, f"docs/commands.md has no row for {name}"
    text = row[0] + section(COMMANDS_PAGE, "shared-options")
    documented = options_in(text).union(*(options_in(section(*link)) for link in links(text, COMMANDS_PAGE)))
    assert [names for names in names_of(PROGRAM.commands[name]) if not names & documented] == []


def test_the_programs_own_options_and_every_variable_are_documented():
    text = COMMANDS_PAGE.read_text("utf-8")
    assert set().union(*names_of(PROGRAM)) <= options_in(text)
    source = "".join(file.read_text("utf-8") for file in (ROOT / "core").rglob("*.py"))
    only_for_the_apps_own_process = {hosting.FILE_VARIABLE, hosting.DESKTOP_VARIABLE}
    variables = set(re.findall(r"SAFECITY_\w+", source)) - only_for_the_apps_own_process
    assert variables == set(re.findall(r"SAFECITY_\w+", text))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_page_has_no_dead_link_and_names_no_command_or_option_that_is_gone(page):
    text = page.read_text("utf-8")
    dead = [link for link in links(text, page) if not link[0].exists() or (link[1] and section(*link) is None)]
    assert dead == []
    assert set(re.findall(r"(?:^|`)safecity ([a-z][a-z-]*)", text, re.M)) <= PROGRAM.commands.keys()
    if page.name not in NOT_ONLY_OURS:
        real = [names for command in (PROGRAM, *PROGRAM.commands.values()) for names in names_of(command)]
        assert options_in(text) <= {"--help"}.union(*real)


def test_every_page_is_listed_in_the_readme():
    readme = ROOT / "README.md"
    assert set(PAGES) - {file for file, _ in links(readme.read_text("utf-8"), readme)} == {readme}
