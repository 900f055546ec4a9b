"""After the ending: those who come to the school, and their way up the path."""
