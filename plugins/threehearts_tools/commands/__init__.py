"""One module for each group of commands. They are imported only when one is run."""
