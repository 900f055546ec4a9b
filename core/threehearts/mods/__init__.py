"""Finding, ordering, importing and installing mods. Built-in plugins take the same path."""
