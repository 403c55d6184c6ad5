"""What the windows share."""

from swappilot.gui.widgets import theme
from swappilot.gui.widgets.box_editor import BoxEditor, Change
from swappilot.gui.widgets.dialog import ShotDialog
from swappilot.gui.widgets.inputs import CountBox, Dropdown, Entry, update, wrapping_label
from swappilot.gui.widgets.layers import draw_layers
from swappilot.gui.widgets.photo import to_photo
from swappilot.gui.widgets.shot import Box, Shot

__all__ = [
    "Box",
    "BoxEditor",
    "Change",
    "CountBox",
    "Dropdown",
    "Entry",
    "Shot",
    "ShotDialog",
    "draw_layers",
    "theme",
    "to_photo",
    "update",
    "wrapping_label",
]
