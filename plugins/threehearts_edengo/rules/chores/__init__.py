"""What can be done in any region, at any time: one module for each."""
