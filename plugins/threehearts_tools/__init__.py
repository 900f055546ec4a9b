"""The commands for those who make games and mods: new, check, pack, install, bisect, schemas, reference and build."""
