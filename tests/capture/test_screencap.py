import struct

import pytest

from capture import CaptureError, decode_screencap


@pytest.mark.parametrize(
    "header", [struct.pack("<3I", 2, 1, 1), b"a warning\n" + struct.pack("<4I", 2, 1, 2, 0)]
)
def test_a_screenshot_is_read_with_either_header_and_after_a_warning(header):
    assert decode_screencap(header + bytes(range(8)))[..., :3].tolist() == [[[2, 1, 0], [6, 5, 4]]]
    with pytest.raises(CaptureError):
        decode_screencap(header + bytes(5))


@pytest.mark.parametrize(
    ("pixel_format", "red_and_cyan"),
    [(1, "ff0000ff 00ffffff"), (3, "ff0000 00ffff"), (4, "00f8 ff07"), (5, "0000ffff ffff00ff")],
)
def test_each_pixel_format_gives_the_same_colours(pixel_format, red_and_cyan):
    data = struct.pack("<4I", 2, 1, pixel_format, 0) + bytes.fromhex(red_and_cyan)
    assert decode_screencap(data).tolist() == [[[0, 0, 255, 255], [255, 255, 0, 255]]]
