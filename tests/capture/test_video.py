import socket
import struct
from fractions import Fraction

import numpy as np
import pytest

from capture import Rect, ScrcpyVideo

av = pytest.importorskip("av", reason="needs the `video` extra")
pytestmark = pytest.mark.linux
WHOLE = Rect(0, 0, 96, 64)


@pytest.fixture(scope="module")
def video():
    encoder = av.CodecContext.create("libx264", "w")
    encoder.width, encoder.height, encoder.pix_fmt, encoder.time_base = 96, 64, "yuv420p", Fraction(1, 60)
    encoder.options = {"tune": "zerolatency"}
    picture = np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8)
    [packet] = map(bytes, encoder.encode(av.VideoFrame.from_ndarray(picture)))
    device, computer = socket.socketpair()
    with device, computer:
        device.sendall(b"h264" + struct.pack(">IIQI", 96, 64, 0, len(packet)) + packet)
        video = ScrcpyVideo(computer, lambda *_: None)
        assert video.has_begun.wait(30)
        yield video


@pytest.mark.parametrize(
    "part",
    [Rect(10, 20, 30, 40), Rect(11, 21, 31, 33), Rect(5, 3, 91, 61), Rect(90, 60, 20, 20), Rect(96, 0, 5, 5)],
)
def test_a_part_of_the_video_is_that_part_of_the_whole(video, part):
    expected = video.picture(WHOLE)[part.top :, part.left :][: part.height, : part.width]
    # FFmpeg rounds a narrow picture's colours otherwise. On noise, a pixel out of place is far more off.
    np.testing.assert_allclose(video.picture(part).ravel().astype(int), expected.ravel(), atol=3)
