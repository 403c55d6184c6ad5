"""Text in pictures, for every part of the program, by one process."""

from swappilot.ocr.client import OcrError, read_sample, read_text, warm_up
from swappilot.ocr.networks import is_ocr_installed
from swappilot.ocr.text import SURE, Text

__all__ = ["SURE", "OcrError", "Text", "is_ocr_installed", "read_sample", "read_text", "warm_up"]
