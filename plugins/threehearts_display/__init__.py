"""The window, drawing, sound and devices. This is the only code that imports Panda3D."""
