"""The windows in which the user corrects a calibration, and teaches a button."""

from swappilot.gui.calibration.button import MarkChoice, pick_button
from swappilot.gui.calibration.window import edit_calibration

__all__ = ["MarkChoice", "edit_calibration", "pick_button"]
