"""Writes the texts of a game for its translators."""
