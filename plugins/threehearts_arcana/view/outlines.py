"""A coloured line round a sprite that has already been drawn."""

from threehearts import Frame, Layer


def outline(frame: Frame, drawn: Frame.Sprite, color: str, layer: Layer) -> None:
    """Four silhouettes, each a pixel aside. Among the actors they sort just behind the sprite."""
    for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        frame.sprite(
            drawn.id,
            drawn.x + dx,
            drawn.y + dy,
            drawn.animation,
            drawn.time,
            layer=layer,
            scale=(drawn.scale_x, drawn.scale_y),
            angle=drawn.angle,
            color=color,
            flash=True,
            depth=drawn.depth - 0.01,
        )
