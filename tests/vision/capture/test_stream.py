"""A phone app's MJPEG stream, served here on loopback."""

import threading
import time
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle, islice

import cv2
import numpy as np

from skipbo.recording.file import Recording
from skipbo.storage import recordings
from skipbo.storage.home import home
from tests.support.hosted import hosted
from vision.capture.sources import open_source


@contextmanager
def streaming(*images):
    jpegs = [cv2.imencode(".jpg", image)[1].tobytes() for image in images]

    class Camera(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(OSError):
                for jpeg in cycle(jpegs):
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}"
                    self.wfile.write(head.encode() + b"\r\n\r\n" + jpeg + b"\r\n")
                    time.sleep(0.02)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Camera) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/video"
        finally:
            server.shutdown()


def test_a_stream_gives_its_frames():
    images = np.random.default_rng(0).integers(0, 255, (7, 48, 64, 3), np.uint8)
    with streaming(*images) as url, closing(open_source(url)) as source:
        assert [frame.image.shape for frame in islice(source.frames(), 3)] == [(48, 64, 3)] * 3


def test_a_stream_with_too_many_pixels_is_refused(skipbo):
    with streaming(np.zeros((6100, 6100), np.uint8)) as url:
        status, out, err = skipbo("watch", url, "--no-page", "--no-voice")
    assert (status, out, err.count("\n"), "over 36 megapixels" in err) == (2, "", 1, True)


def test_a_streams_password_is_on_no_page_and_in_no_file(capfd):
    images = np.random.default_rng(0).integers(0, 255, (7, 48, 64, 3), np.uint8)
    with streaming(*images) as url:
        secret = url.replace("//", "//me:hunter2@")
        with hosted(None, camera=secret) as remote:
            remote.until(lambda state: state["picture"])
            assert remote.http.post("/api/report").is_success
            told = [remote.act("choose", talk="turns"), remote.send("choose", camera=secret).text]
    with closing(Recording(recordings.newest_first()[0].path)) as report:
        kept = [report.log, *(file.read_bytes() for file in home().rglob("*.*"))]
    assert "hunter2" not in str([told, kept, capfd.readouterr()])
