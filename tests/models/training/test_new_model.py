import pytest

from safecity.errors import SafeCityError
from safecity.models.base import Settings
from safecity.models.checkpoint import UNFINISHED, VOCABULARY, WEIGHTS, model_files, write_model
from safecity.models.training.new_model import new_model_folder, split_reports, training_parts
from safecity.reports.table import new_table


def stories(count, text="he stared at me on day {}", **columns):
    texts = [text.format(number) for number in range(count)]
    return new_table({"id": list(map(str, range(count))), "text": texts, **columns})


def test_a_report_keeps_its_part_whatever_its_case_and_neighbours():
    parts, more = split_reports(stories(1000)), split_reports(stories(1500, "HE STARED AT ME, ON DAY {}!"))
    assert [len(part) for part in parts.values()] == pytest.approx([700, 150, 150], abs=40)
    assert all(set(parts[name]["id"]) <= set(more[name]["id"]) for name in parts)


def test_a_source_keeps_its_own_split():
    parts = split_reports(stories(3, split=["test", "test", "dev"]))
    assert [len(part) for part in parts.values()] == [0, 1, 2]


@pytest.mark.parametrize(
    ("reports", "message"),
    [
        (stories(100), "there are 0"),
        (stories(100, "{} ...", tag_ogling=True), "there are 0"),
        (stories(49, tag_ogling=True), "there are 49"),
        (stories(100, tag_ogling=False), "Too few"),
        (stories(100, "he stared", tag_ogling=True), "Too few"),
    ],
)
def test_too_little_to_learn_from_is_refused(reports, message):
    with pytest.raises(SafeCityError, match=message):
        training_parts(reports)


def test_a_model_is_replaced_only_when_asked(private_home):
    folder = new_model_folder("ours")
    assert folder == private_home / "models" / "ours"
    (folder / UNFINISHED).touch()
    assert new_model_folder("ours") == folder
    (folder / VOCABULARY).touch()
    write_model(model_files(Settings("encoder", "Ours", [], {}), {WEIGHTS: b""}), folder)
    assert {path.stem for path in folder.iterdir()} == {"settings", "weights"}
    with pytest.raises(SafeCityError, match="--replace"):
        new_model_folder("ours")
    assert new_model_folder("ours", replace=True) == folder


@pytest.mark.parametrize("file", ["README.md", "settings.json"])
def test_a_folder_of_other_files_is_never_used(tmp_path, file):
    (tmp_path / file).write_text("{}")
    with pytest.raises(SafeCityError):
        new_model_folder("ours", tmp_path, replace=True)


@pytest.mark.parametrize("name", ["encoder", "../up", "", ".."])
def test_unusable_names(name):
    with pytest.raises(SafeCityError, match="name"):
        new_model_folder(name)
