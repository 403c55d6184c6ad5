"""From frame to frame: motion, covers, light, and what is new."""

from vision.watch.surroundings import Surroundings
from vision.watch.watcher import Watcher

__all__ = ["Surroundings", "Watcher"]
