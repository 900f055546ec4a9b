"""What happens in the garden. `tick.py` calls these in order."""
