"""The garden that the player makes: where things stand, what grows, and who uses it."""
