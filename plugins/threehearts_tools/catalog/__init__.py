"""Finding, installing and matching mods. The commands and the screens are two faces of it."""
