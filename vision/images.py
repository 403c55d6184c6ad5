"""Picture files in and out."""

import io
import warnings
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps
from numpy.typing import NDArray

Image = NDArray[np.uint8]
"""Rows of BGR pixels, or of BGRA ones straight from the screen."""

MAX_PIXELS = 64_000_000
MAX_FILE_BYTES = 4 * MAX_PIXELS + 2**20  # The largest picture as a plain BMP.
_FORMATS = ("PNG", "JPEG", "BMP", "WEBP", "GIF", "TIFF", "AVIF")
_BMP_HEADER_SIZES = (12, 40, 52, 56, 64, 108, 124)


class ImageError(ValueError):
    """A picture cannot be read or written."""


def is_image(head: bytes) -> bool:
    """Whether a file that begins with these bytes (18 are enough) is a picture that can be read."""
    if head.startswith(b"BM"):  # So may a text board begin.
        return int.from_bytes(head[14:18], "little") in _BMP_HEADER_SIZES
    if head[4:12] in (b"ftypavif", b"ftypavis") or (head[:4], head[8:12]) == (b"RIFF", b"WEBP"):
        return True
    return head.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"))


def decode_image(data: bytes, name: str) -> Image:
    """The upright BGR pixels of a picture file, with anything transparent laid on black."""
    too_large = f"{name}: the image has over {MAX_PIXELS // 10**6} megapixels; crop it or scale it down"
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = PIL.Image.open(io.BytesIO(data), formats=_FORMATS)
            if picture.width * picture.height > MAX_PIXELS:
                raise PIL.Image.DecompressionBombError
            PIL.ImageOps.exif_transpose(picture, in_place=True)
            return _pixels(picture)
    except PIL.Image.DecompressionBombError:
        raise ImageError(too_large) from None
    except MemoryError:
        raise
    except Exception as error:  # Pillow's decoders raise many types on damaged data.
        if is_image(data):
            raise ImageError(f"{name}: the image is damaged or cut short; save it again") from error
        raise ImageError(
            f"{name}: not a PNG, JPEG, BMP, WebP, GIF, TIFF or AVIF image; save it as one"
        ) from error


def _pixels(picture: PIL.Image.Image) -> Image:
    if picture.mode.startswith("I"):  # Pillow would clip 16-bit grey rather than scale it.
        picture = PIL.Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        layer = picture.convert("RGBA")
        picture = PIL.Image.new("RGB", layer.size)
        picture.paste(layer, mask=layer)
    elif picture.mode != "RGB":
        picture = picture.convert("RGB")
    return np.asarray(cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR), np.uint8)


def load_image(path: str | Path) -> Image:
    """Read a picture file. OpenCV's own reader fails on Windows under a Chinese path."""
    try:
        if Path(path).stat().st_size > MAX_FILE_BYTES:
            raise ImageError(f"{path}: the file is too large for a screenshot; crop it or scale it down")
        data = Path(path).read_bytes()
    except OSError as error:
        raise ImageError(f"{path}: {error.strerror}; check the path") from error
    return decode_image(data, str(path))


def save_png(path: str | Path, image: Image) -> None:
    """Write a picture as PNG. A screen's fourth channel is no opacity, so it is dropped."""
    try:
        Path(path).write_bytes(cv2.imencode(".png", image[..., :3])[1].tobytes())
    except OSError as error:
        raise ImageError(f"{path}: cannot be written ({error.strerror}); choose another place") from error
