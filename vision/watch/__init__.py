"""From frame to frame: motion, covers, light, and what is new."""

from vision.watch.watcher import Watcher

__all__ = ["Watcher"]
