"""All of vision's memory: frames to readings, and readings to tracks."""

from vision.track.grounds import may_count_targets
from vision.track.rest import Rest
from vision.track.surroundings import Surroundings
from vision.track.tracker import Tracker
from vision.track.tracks import Origin, Track
from vision.track.watcher import Watcher

__all__ = ["Origin", "Rest", "Surroundings", "Track", "Tracker", "Watcher", "may_count_targets"]
