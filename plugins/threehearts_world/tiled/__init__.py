"""Reads and paints maps made in Tiled."""
