"""Makes the weights that are shipped. README.md here gives the command for each file."""
