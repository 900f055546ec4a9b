"""One mod: its manifest, its files and its code."""
