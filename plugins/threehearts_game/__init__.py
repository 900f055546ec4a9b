"""Three Hearts itself. Its manifest, controls and credits are data, and this draws its title picture."""
