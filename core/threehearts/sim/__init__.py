"""The game as a function of seed and input: state, entities, players, the tick, and the undoing of faults."""
