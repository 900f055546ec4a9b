"""What happens in the room, and in the scenes that Tiled maps make."""
