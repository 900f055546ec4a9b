"""Describes the loaded game to modders and their editors, from the code itself: JSON Schemas and reference pages."""
