"""Picture files in and out."""

import io
import os
import warnings
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import PIL.ImageCms
import PIL.ImageOps
from numpy.typing import NDArray

Image = NDArray[np.uint8]
"""Rows of BGR pixels, or of BGRA ones straight from the screen."""

MAX_PIXELS = 64_000_000
MAX_FILE_BYTES = 4 * MAX_PIXELS + 2**20  # The largest picture as a plain BMP.
_FORMATS = ("PNG", "JPEG", "BMP", "WEBP", "GIF", "TIFF", "AVIF")
_HEAD_BYTES = 64
_BMP_HEADER_SIZES = (12, 40, 52, 56, 64, 108, 124)


class ImageError(ValueError):
    """A picture cannot be read or written."""


def is_image(head: bytes) -> bool:
    """Whether a file that begins with these bytes (18 are enough) is a picture that can be read."""
    if head.startswith(b"BM"):  # So may a text board begin.
        return int.from_bytes(head[14:18], "little") in _BMP_HEADER_SIZES
    if head[4:12] in (b"ftypavif", b"ftypavis", b"ftypmif1", b"ftypmsf1") or (head[:4], head[8:12]) == (
        b"RIFF",
        b"WEBP",
    ):
        return True
    return head.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"II+\0"))


def decode_image(data: bytes, name: str) -> Image:
    """The upright BGR pixels of a picture file, in sRGB, with anything transparent laid on black."""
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
    colour_profile = picture.info.get("icc_profile")
    if picture.mode.startswith("I"):  # Pillow would clip 16-bit grey rather than scale it.
        picture = PIL.Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        layer = picture.convert("RGBA")
        picture = PIL.Image.new("RGB", layer.size)
        picture.paste(layer, mask=layer)
    elif picture.mode not in ("RGB", "CMYK"):
        picture = picture.convert("RGB")
    if colour_profile:
        picture = _in_srgb(picture, colour_profile)
    rgb = picture if picture.mode == "RGB" else picture.convert("RGB")
    return np.asarray(cv2.cvtColor(np.asarray(rgb), cv2.COLOR_RGB2BGR), np.uint8)


def _in_srgb(picture: PIL.Image.Image, colour_profile: bytes) -> PIL.Image.Image:
    """Phones save screenshots in Display P3. Viewers ignore a profile that is damaged, and so do we."""
    with suppress(PIL.ImageCms.PyCMSError, OSError):
        own, srgb = (
            PIL.ImageCms.ImageCmsProfile(io.BytesIO(colour_profile)),
            PIL.ImageCms.createProfile("sRGB"),
        )
        return PIL.ImageCms.profileToProfile(picture, own, srgb, outputMode="RGB") or picture
    return picture


def load_image(path: str | Path) -> Image:
    """Read a picture file. OpenCV's own reader fails on Windows under a Chinese path."""
    try:
        with Path(path).open("rb") as file:
            size, data = os.fstat(file.fileno()).st_size, file.read(_HEAD_BYTES)
            if size <= MAX_FILE_BYTES and is_image(
                data
            ):  # A pipe or a device has no size, and may never end.
                data += file.read(size or MAX_FILE_BYTES)
    except OSError as error:
        raise ImageError(f"{path}: {error.strerror}; check the path") from error
    if max(size, len(data)) > MAX_FILE_BYTES:
        raise ImageError(f"{path}: the file is too large for a screenshot; crop it or scale it down")
    return decode_image(data, str(path))


def save_png(path: str | Path, image: Image) -> None:
    """Write a picture as PNG. A screen's fourth channel is no opacity, so it is dropped."""
    try:
        Path(path).write_bytes(cv2.imencode(".png", image[..., :3])[1].tobytes())
    except OSError as error:
        raise ImageError(f"{path}: cannot be written ({error.strerror}); choose another place") from error
