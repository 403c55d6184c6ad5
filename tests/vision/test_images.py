import io

import numpy as np
import PIL.Image
import pytest

from vision import (
    ImageError,
    decode_image,
    find_board,
    is_image,
    load_image,
    read_board,
    save_png,
    tiantian_palette,
)

RED_BGR = (10, 20, 200)


def encoded(picture, form, **options):
    file = io.BytesIO()
    picture.save(file, form, **options)
    return file.getvalue()


@pytest.mark.parametrize("form", ["PNG", "JPEG", "BMP", "WEBP", "GIF", "TIFF", "AVIF"])
def test_each_format_loads_from_a_chinese_path(tmp_path, form):
    path = tmp_path / "截图 1.dat"
    path.write_bytes(encoded(PIL.Image.new("RGB", (30, 20), RED_BGR[::-1]), form))
    image = load_image(path)
    assert is_image(path.read_bytes()[:18])
    assert image.shape == (20, 30, 3)
    assert np.allclose(image, RED_BGR, atol=4)


def test_what_is_transparent_is_black():
    picture = PIL.Image.new("RGBA", (2, 1), (*RED_BGR[::-1], 255))
    picture.putpixel((1, 0), (255, 255, 255, 0))
    assert decode_image(encoded(picture, "PNG"), "a").tolist() == [[list(RED_BGR), [0, 0, 0]]]


def test_a_screenshot_in_display_p3_reads_as_the_same_in_srgb(shared):
    images = [load_image(shared / name) for name in ("cases/ttaxc-display-p3.png", "screenshots/ttaxc-1.png")]
    wide, plain = (read_board(image, find_board(image), tiantian_palette()).board for image in images)
    assert (wide.cells, wide.unread) == (plain.cells, set())


def test_a_damaged_colour_profile_is_ignored():
    data = encoded(PIL.Image.new("RGB", (2, 2), RED_BGR[::-1]), "PNG", icc_profile=b"no profile")
    assert (decode_image(data, "a") == RED_BGR).all()


@pytest.mark.linux
def test_an_endless_file_is_refused_by_its_first_bytes():
    with pytest.raises(ImageError, match="not a PNG"):
        load_image("/dev/zero")


def test_a_photo_is_turned_upright():
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    assert decode_image(encoded(PIL.Image.new("RGB", (30, 20)), "JPEG", exif=exif), "a").shape == (30, 20, 3)


def test_a_screens_fourth_channel_is_not_saved_as_opacity(tmp_path):
    save_png(tmp_path / "图.png", np.full((4, 4, 4), (*RED_BGR, 0), np.uint8))
    assert (load_image(tmp_path / "图.png") == RED_BGR).all()


def test_a_picture_past_the_limit_is_refused_from_its_heading():
    heading = encoded(PIL.Image.new("1", (9000, 8000)), "PNG")[:100]
    with pytest.raises(ImageError, match="64 megapixels"):
        decode_image(heading, "huge.png")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(encoded(PIL.Image.effect_noise((64, 64), 50), "PNG")[:300], "damaged"), (b"BM RGB\n", "not a PNG")],
    ids=["cut short", "text"],
)
def test_what_is_no_whole_picture_is_named(data, cause):
    with pytest.raises(ImageError, match=rf"shot\.png: .*{cause}"):
        decode_image(data, "shot.png")
