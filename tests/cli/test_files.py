import io
import signal
import subprocess
import sys
import time

import pandas as pd
import pytest
import typer
from typer.testing import CliRunner

from safecity.cli import app
from safecity.cli.console import read_input
from safecity.cli.files import ReportsFile, reads_file
from safecity.errors import SafeCityError
from safecity.models import scoring
from safecity.reports.categories import FORMS
from safecity.reports.circumstances import CIRCUMSTANCES
from uploads import CASES, EXPORTS, OTHER_STORY, STORY, csv_bytes

COLUMNS = ["id", "text", "date", "time", "latitude", "longitude", "place", "tags"]


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def table(text):
    return pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False)


@pytest.fixture
def file(tmp_path):
    def write(rows):
        (tmp_path / "reports.csv").write_bytes(csv_bytes(rows))
        return tmp_path / "reports.csv"

    return write


@pytest.mark.parametrize("export", sorted(EXPORTS.glob("*.csv")), ids=lambda path: path.stem)
def test_convert_gives_the_expected_table_and_reads_it_back(export, tmp_path):
    expected = table((EXPORTS / "expected.csv").read_text("utf-8"))
    written = run("convert", export).stdout
    assert list(table(written)) == COLUMNS
    pd.testing.assert_frame_equal(table(written)[list(expected)], expected)
    for again in (tmp_path / "again.csv", tmp_path / "again.xlsx"):
        run("convert", export, "-o", again)
        assert run("convert", again).stdout == written


def test_options_and_the_account(file, tmp_path):
    path = file([["A", "B", "Day", "Route"], [OTHER_STORY, "=1+1", "04/03/2024", "42"], [], [STORY, STORY, "soon", ""]])
    options = ["--column", "text=B", "--column", "date=Day", "--date-order", "month-first", "--keep", "route"]
    result = run("convert", path, *options, "--account", tmp_path / "account.csv")
    assert table(result.stdout).loc[0, ["text", "date", "extra:Route"]].tolist() == ["'=1+1", "2024-04-03", "42"]
    assert "Of 3 rows: 2 read, 1 left out, 0 unreadable." in result.stderr
    assert STORY not in result.stderr
    account = table((tmp_path / "account.csv").read_text("utf-8-sig"))
    assert account[["line", "outcome"]].values.tolist() == [["3", "left out"], ["4", "read in part"]]


@pytest.mark.parametrize("option", ["-o", "--account"])
def test_the_source_is_never_overwritten(file, option):
    path = file([["text"], [STORY]])
    with pytest.raises(SafeCityError, match="the file being read"):
        run("convert", path, option, path)
    assert path.read_bytes() == csv_bytes([["text"], [STORY]])


@pytest.mark.parametrize("written", ["-o", "--account"])
@pytest.mark.parametrize(
    ("command", "read"),
    [("evaluate", "--predictions"), ("hotspots", "--areas"), ("brief", "--logo"), ("brief", "--language")],
)
def test_no_other_input_is_overwritten(file, tmp_path, command, read, written):
    (other := tmp_path / "other.csv").write_text("hers")
    with pytest.raises(SafeCityError, match="the file being read"):
        run(command, file([["text"], [STORY]]), read, other, written, other)
    assert other.read_text() == "hers"


def test_an_output_is_checked_before_the_corpus_is_scored(tmp_path):
    with pytest.raises(SafeCityError, match="There is no folder"):
        run("evaluate", "--model", "no-such-model", "-o", tmp_path / "nowhere" / "scores.txt")


def test_file_can_be_optional():
    given, other = [], typer.Typer()

    @other.command()
    @reads_file
    def command(file: ReportsFile | None = None, port: int = 1):
        given.append((file and file.options.sheet, port))

    CliRunner().invoke(other, ["--port", "2"])
    CliRunner().invoke(other, ["a.xlsx", "--sheet", "March"])
    assert given == [(None, 2), ("March", 1)]


def test_classify_keeps_every_row_in_order(file, encoder, tmp_path):
    stories = [STORY, "", "बस में एक आदमी घूर रहा था", STORY, OTHER_STORY]
    path, output = file([["id", "text"], *enumerate(stories)]), tmp_path / "scored.csv"
    run("classify", path, "-o", output)
    scored = table(output.read_text("utf-8-sig"))
    assert list(scored) == [
        *COLUMNS,
        "status",
        *(f"{kind}_{category}" for category in FORMS for kind in ("p", "pred")),
        *CIRCUMSTANCES,
        "language",
    ]
    assert scored["text"].tolist() == stories
    assert scored["language"].tolist() == ["en", "", "hi", "en", "en"]
    assert scored["status"].eq("ok").tolist() == [True, False, True, True, True]
    assert scored.loc[[1], ["p_ogling", "pred_ogling"]].eq("").all(axis=None)
    assert float(scored.loc[0, "p_ogling"]) == pytest.approx(scoring.classify(STORY)["p_ogling"].item(), abs=1e-3)
    assert run("convert", output).stdout == run("convert", path).stdout


def test_classify_streams_and_an_interruption_leaves_the_old_output(file, encoder, tmp_path, monkeypatch):
    path, output = file([["text"], *[[STORY]] * 10_001]), tmp_path / "scored.csv"
    run("classify", path, "-o", output)
    whole = output.read_text()
    assert table(whole)["status"].tolist() == ["ok"] * 10_001
    real = scoring.classify

    def fail_on_the_last_chunk(reports, *rest):
        if len(reports) == 1:
            raise MemoryError
        return real(reports, *rest)

    monkeypatch.setattr(scoring, "classify", fail_on_the_last_chunk)
    with pytest.raises(MemoryError):
        run("classify", path, "-o", output)
    assert output.read_text() == whole
    assert sorted(tmp_path.glob("*.csv")) == [path, output]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "."], "is a folder"),
        (["-o", "out.json"], "CSV or Excel"),
        (["-o", "out.csv", "--account", "out.csv"], "each needs its own"),
        (["-o", "out.csv", "--account", "nowhere/account.csv"], "no folder nowhere"),
    ],
)
def test_a_bad_output_is_refused_before_any_work(file, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    path = file([["text"], [STORY]])
    with pytest.raises(SafeCityError, match=message):
        run("convert", path, *options)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")
def test_closing_the_terminal_leaves_no_scratch_file(file, tmp_path):
    path = file([["text"], *([f"{STORY} {number}"] for number in range(100_000))])
    command = [sys.executable, "-c", "from safecity.cli import main; main()", "convert", path, "-o", tmp_path / "o.csv"]
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)) as process:
        while process.poll() is None and not any(each.stat().st_size for each in tmp_path.glob(".o-*")):
            time.sleep(0.005)
        process.send_signal(signal.SIGHUP)
    assert list(tmp_path.iterdir()) == [path]


def test_utc_columns_and_leaving_out_rows(file):
    rows = [[STORY, "2024-03-04 20:00", kind] for kind in ("bad", "good", "a=b")]
    options = ["--utc", "When", "--timezone", "Asia/Kolkata", "--leave-out", "Kind=good", "--leave-out", "Kind=a=b"]
    result = run("convert", file([["Story", "When", "Kind"], *rows]), *options)
    assert table(result.stdout)[["date", "time"]].values.tolist() == [["2024-03-05", "01:30"]]
    assert "2 rows are left out (lines 3 and 4). You leave out this value under 'Kind'." in result.stderr


def test_a_command_prints_every_column_and_question_and_no_story_or_contact(file):
    path = file([["Story", "Area", "Landmark", "Route", "Email"], [STORY, "Northside", "Depot", "42", "a@example.org"]])
    result = CliRunner().invoke(app, ["convert", str(path)])
    assert result.stderr.splitlines() == [
        "How your file was understood:",
        "  'Area' (Northside): Place name. See the question.",
        "  'Landmark' (Depot): Not used. See the question.",
        "  'Story': Story. Its header says so.",
        "  'Email': Reporter (only to tell people apart). Its header says so.",
        "  'Route' (42): Not used.",
        "Question: Which column holds the name of the place?",
        "  'Area' holds: Northside",
        "  'Landmark' holds: Depot",
        "  Area (likely): --column place=Area",
        "  Landmark: --column place=Landmark",
        "  None of them: --column place=",
    ]
    assert (result.stdout, "--column place=Area" in result.exception.with_hint) == ("", True)


def test_the_options_that_a_question_names_answer_it():
    path = CASES / "good-spots-counted.csv"
    assert len(table(run("convert", path, "--storyless", "leave-out").stdout)) == 5
    both = ["--column", "text=description_negative", "--column", "text=description_positive"]
    assert table(run("convert", path, *both).stdout)["text"].ne("").tolist() == [True] * 8


def test_a_small_csv_imports_nothing_that_only_other_files_need(file):
    path = file([["Story", "Date", "Lat", "Lon"], [STORY, "2024-03-15 18:40", 19.02, 72.85]])
    command = [sys.executable, "-X", "importtime", "-m", "safecity", "convert", path]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "pandas" in imported
    assert not imported & {"dateparser", "ftfy", "python_calamine", "scipy", "shapely", "tzfpy"}


def test_preview():
    lines = run("convert", CASES / "survey123.csv", "--preview").stdout.splitlines()
    assert len(lines) == 12
    assert lines[1:3] == [
        "  When:  Friday, 15 March 2024, 6:40 in the evening",
        "  Where: Dadar station · 19.0178° N, 72.8478° E",
    ]


def test_a_csv_file_has_the_mark_that_excel_needs_and_standard_output_has_not(file, tmp_path):
    path = file([["text"], ["बस में एक आदमी घूर रहा था"]])
    run("convert", path, "-o", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes() == b"\xef\xbb\xbf" + run("convert", path).stdout_bytes


def test_standard_input_is_utf8_in_any_code_page(monkeypatch):
    def piped(content):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content), "cp1252"))
        return read_input()

    assert piped("वह घूर रहा था।".encode("utf-8-sig")) == "वह घूर रहा था।"
    with pytest.raises(SafeCityError, match="not UTF-8"):
        piped("café".encode("cp1252"))
