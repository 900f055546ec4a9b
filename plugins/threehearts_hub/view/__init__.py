"""What the room and its people look like. Nothing here changes state."""
