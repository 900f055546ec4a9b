"""Makes the desktop folder that needs no Python. The game never imports this, and the folder does not hold it."""
