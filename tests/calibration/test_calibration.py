import io
import json
import struct
import tracemalloc
import zipfile
import zlib
from pathlib import Path
from random import Random
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from calibration.deck_file import deck_bytes, deck_of, read_deck
from calibration.faces import FACE_NAMES
from calibration.lesson import Teacher
from models.spec import CLASS_COUNT, NO_CARD_CLASS
from referee.problem import Problem
from skipbo.commands.calibrate import learn_live
from skipbo.language import Language
from skipbo.storage.decks import DeckStore
from tests.support.commands import FACES, faces_seen
from tests.support.drawn import laid_out, lettered_cards, printed_cards, saved
from tests.support.paths import SAMPLE_DECK
from vision.pipeline import Pipeline
from vision.recognition.reader import Reader

IN_ORDER = list(range(14))


def learnt_in_order(name, cards):
    """Whether each stored crop is most like the card that should be in its place."""

    def sketch(image):
        return cv2.resize(image, (24, 36), interpolation=cv2.INTER_AREA).astype(float)

    sketches = [sketch(card[..., :3]) for card in cards]
    sketches += [each[::-1, ::-1] for each in sketches]
    return all(
        face == np.argmin([np.abs(sketch(crop[12:-12, 8:-8]) - s).mean() for s in sketches]) % 14
        for face, crop in DeckStore().load(name).samples
    )


def test_unseen_symbols_are_read_after_one_photo(skipbo, tmp_path):
    cards = lettered_cards()
    status, out, _ = skipbo("calibrate", "Mamie", saved(tmp_path / "a.jpg", laid_out(cards)))
    assert status == 0
    assert cv2.imread(out.splitlines()[0].rpartition(": ")[2]).shape[1] > 1000
    for face in (0, 1, 8, 12, 13):
        later = laid_out(cards, [face] * 3, askew=0.7 * face, seed=face, width=70)
        photo = saved(tmp_path / "b.jpg", cv2.convertScaleAbs(later, alpha=0.6))
        assert faces_seen(skipbo, photo, "--deck", "mamie") == [FACE_NAMES[face]] * 3


@pytest.mark.parametrize(("per_row", "askew"), [(7, 0.25), (5, np.pi), (5, np.pi / 2)])
def test_rows_of_any_length_at_any_angle_are_put_in_order(skipbo, tmp_path, per_row, askew):
    photo = saved(tmp_path / "a.jpg", laid_out(printed_cards(), per_row=per_row, askew=askew))
    assert skipbo("calibrate", "d", photo)[0] == 0
    assert learnt_in_order("d", printed_cards())
    assert faces_seen(skipbo, photo, "--deck", "d") == FACES


def test_several_photos_add_samples_or_share_the_cards(skipbo, tmp_path):
    parts = [IN_ORDER, IN_ORDER[:7], IN_ORDER[7:]]
    photos = [
        saved(tmp_path / f"{n}.jpg", laid_out(printed_cards(), p)) for n, p in enumerate(parts)
    ]
    assert skipbo("calibrate", "d", *photos)[0] == 0
    assert len(DeckStore().load("d").samples) == 28
    assert learnt_in_order("d", printed_cards())


def test_a_48_megapixel_photo_is_learnt(skipbo, tmp_path):
    photo = saved(tmp_path / "a.JPG", cv2.resize(laid_out(printed_cards()), (8320, 5760)))
    assert skipbo("calibrate", "d", photo)[0] == 0
    assert learnt_in_order("d", printed_cards())


def test_a_folder_of_faces_is_learnt(skipbo, tmp_path):
    folder = tmp_path / "faces"
    folder.mkdir()
    for name, card in zip(FACE_NAMES, lettered_cards(), strict=True):
        saved(folder / f"{name.title()}.PNG", card)
    saved(folder / "7-b.jpg", lettered_cards()[6][..., :3])
    (folder / "._7.png").write_text("left by macOS")
    assert skipbo("calibrate", "d", folder)[0] == 0
    assert len(DeckStore().load("d").samples) == 15
    assert (
        faces_seen(skipbo, saved(tmp_path / "a.jpg", laid_out(lettered_cards())), "--deck", "d")
        == FACES
    )
    (folder / "9.PNG").unlink()
    assert "no picture named 9" in skipbo("calibrate", "d", folder)[2]


def with_glare(photo):
    glow = cv2.circle(np.zeros_like(photo), (650, 250), 70, (255, 255, 255), -1)
    return cv2.addWeighted(photo, 1, cv2.GaussianBlur(glow, (0, 0), 20), 0.75, 0)


@pytest.mark.parametrize(
    ("cards", "faces", "spoil", "message"),
    [
        (printed_cards, [f for f in IN_ORDER if f != 6], None, "I do not see the 7"),
        (printed_cards, IN_ORDER[:13], None, "I do not see the face-down card"),
        (printed_cards, [0, 1, 2, 3, *IN_ORDER[3:]], None, "I see the 4 twice"),
        (printed_cards, [0, 1, 2, 2, *IN_ORDER[4:]], None, "the 3 twice and the 4 not at all"),
        (printed_cards, [0, 2, 1, *IN_ORDER[3:]], None, "the 3 where the 2 should be"),
        (printed_cards, IN_ORDER, with_glare, "A reflection hides the 3"),
        (
            printed_cards,
            IN_ORDER,
            lambda p: cv2.GaussianBlur(p, (0, 0), 4.5),
            "blurred, worst on the",
        ),
        (printed_cards, [], None, "fourteen cards and see 0"),
        (lettered_cards, [0, 1, None, *IN_ORDER[3:]], None, "I do not see the 3"),
        (lettered_cards, [0, 1, 2, 2, *IN_ORDER[4:]], None, "the 3 and the 4 look the same"),
    ],
)
def test_a_bad_photo_names_the_card_and_spares_the_old_deck(
    skipbo, tmp_path, cards, faces, spoil, message
):
    assert skipbo("decks", "import", SAMPLE_DECK, "d")[0] == 0
    before, photo = deck_bytes(DeckStore().load("d")), laid_out(cards(), faces)
    status, _, err = skipbo(
        "calibrate", "d", saved(tmp_path / "a.png", spoil(photo) if spoil else photo)
    )
    assert (status, err.count("\n")) == (2, 1)
    assert message in err
    assert deck_bytes(DeckStore().load("d")) == before


def test_a_real_photo_of_backs_is_refused_with_the_reason(shared, skipbo):
    status, _, err = skipbo("calibrate", "d", shared / "photos" / "uno" / "uno-test-11.jpg")
    assert status == 2
    assert "I see 9 cards, 8 of them" in err


def test_live_calibration_says_what_to_mend_and_then_learns():
    cards, said = printed_cards(), []
    pictures = [laid_out(cards, [0, 1, *IN_ORDER[3:]], width=60)] * 4 + [
        laid_out(cards, width=60)
    ] * 2
    camera = SimpleNamespace(frames=lambda: ((3.0 * n, p) for n, p in enumerate(pictures)))
    lesson = learn_live("d", Teacher(), camera, Language("fr"), said.append)
    assert [sentence[:20] for sentence in said] == ["Posez quatorze carte", "Je ne vois pas le 3 "]
    assert len(lesson.deck.samples) == 14


@pytest.mark.parametrize("turn", [np.fliplr, np.rot90, lambda photo: np.rot90(photo, -1)])
def test_symbols_are_learnt_in_order_from_a_mirrored_or_turned_photo(skipbo, tmp_path, turn):
    photo = laid_out(lettered_cards(), width=60)
    taught = saved(tmp_path / "turned.png", np.ascontiguousarray(turn(photo)))
    assert skipbo("calibrate", "ours", taught)[0] == 0
    assert faces_seen(skipbo, saved(tmp_path / "a.png", photo)) == FACES


def test_the_stored_deck_that_is_on_the_table_is_picked():
    teacher = Teacher()
    decks = [
        teacher.from_photos(c.__name__, [laid_out(c())]).deck
        for c in (printed_cards, lettered_cards)
    ]
    table = laid_out(lettered_cards(), [4, 13, 9], seed=5, width=80)
    for known, expected in ((decks, "lettered_cards"), (decks[:1], None)):
        pipeline = Pipeline(known)
        pipeline.observe(0, table)
        assert (len(pipeline.scan.cards), pipeline.deck_name) == (3, expected)


def test_a_version_one_deck_opens_whole_and_travels_as_one_file(skipbo, tmp_path):
    copy = tmp_path / "copy.skipbo-deck"
    assert skipbo("decks", "import", SAMPLE_DECK)[0] == 0
    assert "already a deck" in skipbo("decks", "import", SAMPLE_DECK)[2]
    assert skipbo("decks")[1] == "Été\n"
    assert (
        faces_seen(skipbo, saved(tmp_path / "a.jpg", laid_out(lettered_cards())), "--deck", "été")
        == FACES
    )
    assert skipbo("decks", "export", "Été", copy)[0] == 0
    assert "exists already" in skipbo("decks", "export", "Été", copy)[2]
    assert {Path(name).suffix for name in zipfile.ZipFile(copy).namelist()} == {".json", ".png"}
    assert deck_bytes(read_deck(copy)) == deck_bytes(read_deck(SAMPLE_DECK))
    assert skipbo("decks", "remove", "Été")[0] == 0
    assert skipbo("decks", "list")[1] == "No deck has been taught.\n"


@pytest.mark.parametrize("name", ["../x", "a/b", "a\\b", "..", "", "x" * 61, "a\nb"])
def test_a_name_is_never_a_path(skipbo, tmp_path, name):
    for command in (
        ["calibrate", name, SAMPLE_DECK],
        ["see", SAMPLE_DECK, "--deck", name],
        ["demo", "--deck", name],
    ):
        status, _, err = skipbo(*command)
        assert (status, err.startswith("A deck's name")) == (2, True)
    assert list(tmp_path.iterdir()) == []


def test_names_that_a_system_reserves_are_plain_text(skipbo):
    for name in ("CON", "a:b*?", "日本", "中国"):
        assert skipbo("decks", "import", SAMPLE_DECK, name)[0] == 0
    assert sorted(skipbo("decks")[1].split()) == ["CON", "a:b*?", "中国", "日本"]


def test_a_damaged_or_newer_deck_file_gets_a_sentence(tmp_path):
    rng, data, path = Random(1), SAMPLE_DECK.read_bytes(), tmp_path / "deck"
    whole = deck_bytes(read_deck(SAMPLE_DECK))
    for _ in range(150):
        at = rng.choice(
            [rng.randrange(600), len(data) - rng.randrange(1, 900), rng.randrange(len(data))]
        )
        path.write_bytes(data[:at] + rng.randbytes(2) + data[at + 2 :] * rng.randrange(2))
        try:
            assert deck_bytes(read_deck(path)) == whole
        except Problem as problem:
            assert problem.key == "not_a_deck"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("deck.json", json.dumps({"version": 2}))
    with pytest.raises(Problem, match="newer_deck"):
        read_deck(path)


def zipped(manifest, members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in {"deck.json": json.dumps(manifest), **members}.items():
            archive.writestr(name, data)
    return packed.getvalue()


def one_picture_deck(png, times=1, **more):
    samples = [{"face": face, "file": "a"} for face in FACE_NAMES * times]
    return zipped({"version": 1, "name": "d", "samples": samples}, {"a": png, **more})


def blank_png(side):
    return cv2.imencode(".png", np.zeros((side, side), np.uint8))[1].tobytes()


def with_chunk(png, kind, body, times=1):
    chunk = struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
    return png[:33] + chunk * times + png[33:]


def test_a_deck_file_cannot_unpack_to_fill_the_memory():
    vast_text = with_chunk(blank_png(8), b"zTXt", b"a\0\0" + zlib.compress(bytes(10**6)), 60)
    vast_header = struct.pack(">IIBBBBB", 9000, 9000, 8, 0, 0, 0, 0)
    harmless = [one_picture_deck(blank_png(1024)), one_picture_deck(vast_text)]
    late_header = with_chunk(blank_png(8), b"IHDR", vast_header).replace(b"IHDR", b"abCd", 1)
    refused = {
        one_picture_deck(late_header): "not_a_deck",
        one_picture_deck(bytes(2**25)): "part_too_large",
        one_picture_deck(blank_png(1025)): "crop_too_large",
        one_picture_deck(blank_png(8), times=21): "deck_too_large",
        one_picture_deck(with_chunk(blank_png(8), b"IHDR", vast_header)): "not_a_deck",
        one_picture_deck(with_chunk(blank_png(8), b"abCd", b"", 1000)): "not_a_deck",
        one_picture_deck(blank_png(8), **{str(n): b"" for n in range(2000)}): "deck_too_large",
    }
    tracemalloc.start()
    try:
        assert [len(deck_of(data, SAMPLE_DECK).samples) for data in harmless] == [14, 14]
        for data, cause in refused.items():
            with pytest.raises(Problem, match=cause):
                deck_of(data, SAMPLE_DECK)
        assert tracemalloc.get_traced_memory()[1] < 20 * 2**20
    finally:
        tracemalloc.stop()


def test_any_manifest_or_picture_in_a_deck_file_gives_a_deck_or_a_sentence():
    rng, outcomes = Random(2), set()
    oddities = [None, True, -1, 2, float("nan"), 10**400, "", "a", "\0", "\ud800", [], [[]], {}]
    for _ in range(400):
        samples = [{"face": face, "file": "a"} for face in FACE_NAMES]
        manifest, png = {"version": 1, "name": "d", "samples": samples}, bytearray(blank_png(8))
        if rng.randrange(2):
            part = rng.choice([manifest, samples[0]])
            part[rng.choice(list(part))] = rng.choice(oddities)
        else:
            at = rng.randrange(len(png))
            png[at : at + rng.choice([1, 1, 99])] = rng.randbytes(1)
        try:
            outcomes.add(len(deck_of(zipped(manifest, {"a": bytes(png)}), SAMPLE_DECK).samples))
        except Problem as problem:
            outcomes.add(problem.key)
    assert outcomes == {14, "not_a_deck", "newer_deck", "bad_value_in_file", "unreadable_file"}


def test_a_wrong_field_of_a_deck_file_is_named(skipbo, tmp_path):
    (path := tmp_path / "deck").write_bytes(zipped({"name": "d", "samples": [{"face": "1"}]}, {}))
    status, _, err = skipbo("decks", "import", path)
    assert (status, "samples[0].file" in err) == (2, True)


def test_a_card_that_the_reader_takes_for_print_is_taught_all_the_same(monkeypatch):
    read = Reader.read

    def doubting(self, image, outlines):
        odds = read(self, image, outlines)
        odds[odds.argmax(1) == 7] = np.eye(CLASS_COUNT)[NO_CARD_CLASS]
        return odds

    monkeypatch.setattr(Reader, "read", doubting)
    lesson = Teacher().from_photos("ours", [laid_out(printed_cards(), width=60)])
    assert [face for face, _ in lesson.deck.samples] == list(range(14))
