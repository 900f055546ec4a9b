"""The one palette. Each ramp runs from dark to light: shadows lean violet, and lights yellow."""

INK = "#0b0917"
"""The palette's near-black, which outlines and shadows are drawn in."""
WHITE = "#faf8f1"
"""The palette's warm white."""

_RAMPS = {
    "teal": "075473 147b93 1aa5b2 54cdc8 aaeedd",
    "skin": "93635e bc7d66 db9f76 f1c594 ffecca",
    "gold": "804220 ab6210 cb8b14 dfba56 f6e5a4",
    "green": "0a5b44 038448 5ba84a a2c762 dfe59f",
    "brown": "542e30 7a443b 99624a b18563 c1aa8d",
    "steel": "5d5c69 7e7e91 9da4b8 bfccdc e8f4fd",
    "violet": "4d427e 7b58ad af73c9 df95da fec3e5",
    "danger": "851c52 c9245b fb575e fea890 ffe5d8",
    "floor": "1f1d2a 282638 2d3245 343d4e 3f4953",
    "wall": "161323 29253d 3a3a54 554e66 6e6574",
    "fire": "9c2740 e0492b f98a2c ffc84a fff3b8",
    "ice": "2b3f8c 3f74cf 62aef0 a5e0fa eafcff",
    "bone": "6b5d6e 968a8f c2b6a8 e4dcc4 fffbea",
    "moss": "1d2b30 243a38 2f4d41 44664a 688553",
    "night": "1a1433 2d1b4e 3c2f6b 524a8c 7472b3",
    "wine": "2e1530 4a1c3c 6e2447 963254 bd5468",
}
RAMPS = {name: tuple(f"#{color}" for color in colors.split()) for name, colors in _RAMPS.items()}
"""The palette's ramps by name. Each is five colours, from dark to light."""
