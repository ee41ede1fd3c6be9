"""Video files as phones and programs save them. They are made here, by FFmpeg."""

import os
import shutil
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from tests.support.paths import ROOT
from vision.capture.sources import open_source

pytestmark = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")

CONTAINERS = ["mp4", "MOV", "mkv", "avi", "webm"]
PATTERN = ("-f", "lavfi", "-i", "testsrc=s=96x64:r=10:d=4", "-pix_fmt", "yuv420p", "-g", "5")


def made(path, *options):
    subprocess.run(["ffmpeg", "-v", "error", "-nostdin", *options, path], check=True)
    return path


def frames(path):
    with closing(open_source(str(path))) as source:
        return list(source.frames())


def cut(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    return path


@pytest.mark.parametrize("container", CONTAINERS)
def test_a_video_keeps_its_own_uneven_clock_and_plays_up_to_a_cut(tmp_path, container):
    slowing = ("-vf", "setpts='if(lt(N,20),PTS,3*PTS-4/TB)'", "-fps_mode", "vfr")
    path = tmp_path / f"Noël 100% [été] 日本.{container}"
    made(path, *PATTERN, *slowing, "-movflags", "faststart")
    times = [n / 10 if n < 20 else (3 * n - 40) / 10 for n in range(40)]
    assert [frame.t for frame in frames(path)] == pytest.approx(times, abs=0.002)
    assert 5 < len(frames(cut(path))) < 40


@pytest.mark.parametrize(("container", "quarters"), [("mp4", 1), ("mp4", 2), ("mov", 3)])
def test_a_phones_rotation_is_applied(tmp_path, container, quarters):
    path = made(tmp_path / f"a.{container}", *PATTERN)
    upright, data = frames(path)[0].image, bytearray(path.read_bytes())
    # FFmpeg's option for this differs between its versions, so the track's matrix is set here.
    cos, sin = [(0, 1), (-1, 0), (0, -1)][quarters - 1]
    matrix = data.rindex(b"tkhd") + 44
    data[matrix : matrix + 20] = (np.array([cos, sin, 0, -sin, cos]) << 16).astype(">i4").tobytes()
    path.write_bytes(data)
    assert np.array_equal(frames(path)[0].image, np.rot90(upright, -quarters))


def test_a_file_that_cannot_be_played_gets_its_cause(tmp_path, skipbo):
    (tmp_path / "notes.txt").write_text("a long list of things to buy\n" * 999)
    (tmp_path / "empty.mp4").touch()
    vast = ("-f", "lavfi", "-i", "color=s=8200x4400:d=1:r=1", "-c:v", "mjpeg")
    strange = made(tmp_path / "strange.avi", *PATTERN, "-c:v", "mjpeg")
    strange.write_bytes(strange.read_bytes().replace(b"\xff\xc0", b"\xff\xcd"))
    for path, cause in {
        tmp_path / "notes.txt": "not a video",
        tmp_path / "empty.mp4": "not a video",
        made(tmp_path / "sound.mp4", "-f", "lavfi", "-i", "sine=d=0.2"): "not a video",
        cut(made(tmp_path / "cut.mp4", *PATTERN)): "cut short",
        made(tmp_path / "vast.avi", *vast): "over 36 megapixels",
        strange: "cannot decode",
    }.items():
        status, out, err = skipbo("watch", path, "--no-page", "--no-voice")
        assert (status, out, err.count("\n"), cause in err) == (2, "", 1, True), path


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux takes any bytes as a name")
def test_a_name_that_is_not_utf8_does_not_crash_opencv(tmp_path):
    path = made(tmp_path / os.fsdecode("été.mp4".encode("latin-1")), *PATTERN)
    count = "import sys, vision.capture.sources as s\n"
    count += "print(len([*s.open_source(sys.argv[1]).frames()]))"
    assert subprocess.check_output([sys.executable, "-c", count, path], cwd=ROOT) == b"40\n"
