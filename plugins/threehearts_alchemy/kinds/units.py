"""The scale of the Depths. Entities and events use pixels, the grid cells, and rooms and samples metres."""

CELL = 2
"""The side of a cell of the cave, in pixels."""
CELLS_A_METRE = 8
METRE = CELL * CELLS_A_METRE
"""The length of a metre of the cave, in pixels."""
CHUNK = 64  # cells
SCENE = "alchemy:expedition"
"""The id of the scene in which an expedition is played."""

Place = tuple[float, float]  # pixels
Area = tuple[int, int, int, int]  # cells: left and top, and just past the right and the bottom
