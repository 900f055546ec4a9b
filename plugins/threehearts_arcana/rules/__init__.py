"""What happens in a chapter, and to what the player keeps between chapters."""
