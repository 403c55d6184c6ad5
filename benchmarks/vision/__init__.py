"""How well and how fast boards are found and read: `python -m benchmarks.vision`."""
