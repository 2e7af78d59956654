import json
import shutil

import pytest

from safecity.errors import SafeCityError
from safecity.models.checkpoint import SETTINGS, read_checkpoint
from safecity.models.details import Details
from safecity.models.registry import model_folders


@pytest.mark.parametrize("folder", model_folders(shipped_only=True).values(), ids=lambda folder: folder.name)
def test_every_detail_of_a_shipped_model_is_declared(folder):
    assert read_checkpoint(folder).settings.details.keys() <= Details.__optional_keys__


def with_details(folder, **details):
    shutil.copy(model_folders()["encoder"] / SETTINGS, folder)
    stored = json.loads((folder / SETTINGS).read_text())
    stored["details"] |= details
    (folder / SETTINGS).write_text(json.dumps(stored))
    return folder


@pytest.mark.parametrize(
    "details",
    [
        {"private_threshold": 2},
        {"private_threshold": float("nan")},
        {"folded": {"place_type": "hotel"}},
        {"possible_thresholds": {"ogling": None}},
    ],
)
def test_a_detail_that_is_not_as_declared_is_damage(tmp_path, details):
    with pytest.raises(SafeCityError, match="damaged"):
        read_checkpoint(with_details(tmp_path, **details))


def test_a_later_versions_detail_is_left_alone(tmp_path):
    assert read_checkpoint(with_details(tmp_path, newer=[1], teacher=None)).settings.details["newer"] == [1]
