"""How a chapter looks. Nothing here changes state, except the panels on their own ticks."""
