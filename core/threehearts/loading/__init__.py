"""From the mods on disk to a build: which load, in what order, and what their code adds."""
