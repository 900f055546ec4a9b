import io
import struct
import zlib

import pytest
from PIL import ExifTags, Image

from support import build, status, write_mod


def png(depth, channels, pixels, clear):
    """One row. Pillow cannot write these depths."""

    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    bits = "".join(f"{value:0{depth}b}" * channels for value in pixels)
    row = int(bits.ljust(size := -(-len(bits) // 8) * 8, "0"), 2).to_bytes(size // 8)
    head = struct.pack(">IIBBBBB", len(pixels), 1, depth, 0 if channels == 1 else 2, 0, 0, 0)
    chunks = (b"IHDR", head), (b"tRNS", clear.to_bytes(2) * channels), (b"IDAT", zlib.compress(b"\0" + row))
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*one) for one in (*chunks, (b"IEND", b"")))


def saved(format, **options):
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, format, **options)
    return file.getvalue()


def load(mods, images):
    sprites = [{"id": name, "image": f"{name}.png"} for name in images]
    write_mod(mods, "m", {"sprites": sprites}, manifest="", files={f"{name}.png": images[name] for name in images})
    return build(mods, without=("ui", "display"))


def test_the_transparent_shade_holds_at_every_depth(mods):
    images, expected = {}, {}
    for depth, channels in ((1, 1), (2, 1), (4, 1), (8, 1), (16, 1), (8, 3), (16, 3)):
        white = 2**depth - 1
        shades = {0: 0, white // 3: 85 if depth > 1 else 0, white: 255}
        if depth == 16:
            shades[0x8012] = 128
        for clear in shades:
            images[name := f"{depth}_{channels}_{clear}"] = png(depth, channels, shades, clear)
            expected[name] = [[grey, grey, grey, 255 * (shade != clear)] for shade, grey in shades.items()]
    sprites = load(mods, images).content["sprites"]
    assert {name: sprites[f"m:{name}"].cel(0).pixels[0].tolist() for name in images} == expected


@pytest.mark.parametrize(
    ("image", "severity", "words"),
    [
        (saved("TIFF"), "error", "this is a TIFF picture. Convert it to PNG; renaming it is not enough"),
        (saved("PNG")[:45], "error", "a PNG picture that is damaged"),
        (saved("GIF", save_all=True, append_images=[Image.new("RGB", (4, 4), "red")]), "warning", "only the first"),
    ],
    ids=range(3),
)
def test_an_image_that_cannot_be_shown_whole_is_named_as_what_it_is(mods, image, severity, words):
    (problem,) = status(load(mods, {"a": image}), "m").problems
    assert (problem.file, problem.severity, words in problem.message) == ("a.png", severity, True)


@pytest.mark.parametrize("format", ["JPEG", "PNG"])
def test_a_photograph_stands_upright_as_a_sprite_and_as_it_is_stored_for_a_map(mods, format):
    photograph, tags, file = Image.new("RGB", (32, 16), "blue"), Image.Exif(), io.BytesIO()
    photograph.paste("red", (0, 0, 16, 16))
    tags[ExifTags.Base.Orientation] = 8  # A viewer turns it to the left, so the red half is at the bottom.
    photograph.save(file, format, exif=tags)
    sprite = load(mods, {"photo": file.getvalue()}).content["sprites"]["m:photo"]
    pixels = sprite.cel(0).pixels
    assert (pixels.shape[:2], pixels[2, 8, 0] > 200, pixels[29, 8, 0] > 200) == ((32, 16), False, True)
    assert sprite.measure(sprite.image) == sprite.decode(sprite.image).size == (32, 16)
