"""What goes on between ticks: saving, recording, reloading and the title screen."""
