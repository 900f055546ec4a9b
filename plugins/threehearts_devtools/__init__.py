"""The tools of `--dev`: the console, overlays, the inspector and rewind. It also records what leads up to a fault."""
