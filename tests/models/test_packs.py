import numpy as np
import pytest
from PIL import Image

from models.drawing.deck import HEIGHT, WIDTH
from models.training.packs import load_packs


def save_card(file, size=(73, 97), is_blank=False):
    picture = np.full((*size[::-1], 3), 250, np.uint8)
    picture[20:60, 20:50] = 250 if is_blank else (200, 0, 0)
    picture[[0, -1]] = picture[:, [0, -1]] = 0
    file.parent.mkdir(exist_ok=True)
    Image.fromarray(picture).save(file)


def test_a_pack_keeps_its_colours_and_loses_its_outline(tmp_path):
    for name in ("01h.gif", "12s.png", "back01.gif", "shadow01.gif"):
        save_card(tmp_path / "pack" / name)
    ((faces, backs),) = load_packs(tmp_path)
    assert (len(faces), len(backs)) == (2, 1)
    assert faces[0][HEIGHT // 2, WIDTH // 2].tolist() == [0, 0, 200, 255]
    assert faces[0][HEIGHT // 2, 0, :3].tolist() == [250] * 3


@pytest.mark.parametrize("card", [{"size": (90, 90)}, {"size": (52, 70)}, {"is_blank": True}])
def test_tiles_thumbnails_and_blanks_are_no_pack(tmp_path, card):
    save_card(tmp_path / "pack" / "01h.png", **card)
    assert load_packs(tmp_path) == []


def test_the_folder_is_optional(tmp_path):
    assert load_packs(tmp_path / "packs") == []
