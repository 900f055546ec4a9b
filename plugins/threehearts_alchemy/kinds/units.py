"""The scale of the Depths. Entities and events use pixels, the grid cells, and rooms and samples metres."""

CELL = 2  # pixels
CELLS_A_METRE = 8
METRE = CELL * CELLS_A_METRE  # pixels
CHUNK = 64  # cells
SCENE = "alchemy:expedition"

Place = tuple[float, float]  # pixels
