"""The control panel."""

from swappilot.gui.panel.window import run_panel

__all__ = ["run_panel"]
