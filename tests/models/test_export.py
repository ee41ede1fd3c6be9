"""A shipped file gives its weights back to training, and is written again as it was."""

import numpy as np
import pytest

from models.pairs import CARRY_FILE, CHANGE_FILE, EDGES_FILE
from models.spec import FINDER_FILE, READER_FILE
from vision.runtime import Network

torch = pytest.importorskip("torch", reason="only training needs PyTorch")

from models.training.__main__ import COURSES  # noqa: E402
from models.training.loop import write_onnx  # noqa: E402
from models.training.quantising import quantise  # noqa: E402
from models.training.warm_start import warm_start  # noqa: E402


def pictures_for(lessons):
    """Blocks of colour, since noise is like nothing that the networks have seen."""
    _, channels, height, width = lessons.example.shape
    coarse = torch.rand(1, channels, 4, 4, generator=torch.Generator().manual_seed(1))
    return torch.nn.functional.interpolate(255 * coarse, (height, width)).round()


def started_from(file, name):
    lessons = COURSES[name]()
    warm_start(lessons.network, file, pictures_for(lessons).repeat(2, 1, 1, 1))
    return lessons


def outputs(file, pictures):
    return Network(file).run(pictures.permute(0, 2, 3, 1).byte().numpy())[0]


@pytest.mark.parametrize("file", [CARRY_FILE, CHANGE_FILE, EDGES_FILE, READER_FILE])
def test_a_network_that_starts_from_a_file_is_exported_with_the_same_answers(file, tmp_path):
    lessons, again = started_from(file, file.stem), tmp_path / file.name
    write_onnx(lessons, again)
    pictures = pictures_for(lessons)
    assert np.allclose(outputs(again, pictures), outputs(file, pictures), atol=1e-3)


def test_a_finder_in_8_bits_answers_nearly_alike_and_keeps_its_exact_weights(tmp_path):
    exact, rounded, again = (tmp_path / f"{name}.onnx" for name in ("exact", "rounded", "again"))
    lessons = started_from(FINDER_FILE, "finder")
    pictures = pictures_for(lessons)
    for file in (exact, rounded):
        write_onnx(lessons, file)
    quantise(rounded, pictures.numpy())
    write_onnx(started_from(rounded, "finder"), again)
    true = outputs(exact, pictures)
    assert 0 < abs(outputs(rounded, pictures) - true).mean() < 0.05 * abs(true).mean()
    assert np.allclose(outputs(again, pictures), true, atol=1e-3)
