"""The colours of the rarities."""

from threehearts_ui import theme

RARITY_COLORS = {
    "common": "#aaaaaa",
    "uncommon": "#4caf50",
    "rare": "#2196f3",
    "epic": "#9c27b0",
    "legendary": "#ff9800",
}
_READABLE = {"epic": "#d98cf0", "rare": "#62aef0", "common": theme.TEXT}  # Some are too dark for text on a panel.


def readable(rarity: str) -> str:
    return _READABLE.get(rarity, RARITY_COLORS[rarity])
