"""Text in pictures, for every part of the program, by one process."""

from swappilot.ocr.reader import SURE, Ocr, OcrError, Text, is_ocr_installed, read_text, warm_up

__all__ = ["SURE", "Ocr", "OcrError", "Text", "is_ocr_installed", "read_text", "warm_up"]
