import io
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageOps, PngImagePlugin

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


def exif(*entries, count=None):
    """Each entry is a tag, a type, a count and a value."""
    listed = b"".join(struct.pack("<HHII", *entry) for entry in entries)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, count or len(entries)) + listed + bytes(4)


def test_odd_notes_in_an_image_do_not_keep_it_from_showing(mods, recwarn):
    def note(key, text):
        info = PngImagePlugin.PngInfo()
        info.add_text(key, text, zip=True)
        return {"format": "PNG", "pnginfo": info}

    turned = (274, 3, 1, 6)
    tags = {
        "text_for_a_number": (exif(turned, (282, 2, 2, 65)), True),
        "fraction_for_text": (exif((271, 11, 1, 1), turned), True),
        "cut_short": (exif(turned, count=9), True),
        "no_such_turn": (exif((274, 3, 1, 9)), False),
        "no_header": (b"Exif\0\0nonsense", False),
    }
    cases = {
        f"{name}_{format.lower()}": ({"format": format, "exif": data}, turns)
        for name, (data, turns) in tags.items()
        for format in ("JPEG", "PNG")
    }
    cases["long_history"] = note("XML:com.adobe.xmp", "x" * 2_000_000), False
    cases["text_named_exif"] = note("exif", "none"), False
    cases["bad_profile"] = note("Raw profile type exif", "\nexif\n1\nzz"), False
    files = {name: io.BytesIO() for name in cases}
    for name, (options, _) in cases.items():
        Image.new("RGB", (4, 2)).save(files[name], **options)
    built = load(mods, {name: file.getvalue() for name, file in files.items()})
    assert status(built, "m").problems == []
    found = {name: built.content["sprites"][f"m:{name}"].cel(0).pixels.shape[:2] for name in cases}
    assert found == {name: (4, 2) if turns else (2, 4) for name, (_, turns) in cases.items()}
    assert [str(one.message) for one in recwarn if "PIL" in one.filename] == []


def test_each_of_the_eight_orientations(mods):
    picture, files = Image.frombytes("L", (3, 2), bytes(range(6))), {f"o{turn}": io.BytesIO() for turn in range(1, 9)}
    for turn, file in enumerate(files.values(), 1):
        picture.save(file, "PNG", exif=exif((274, 3, 1, turn)))
    sprites = load(mods, {name: file.getvalue() for name, file in files.items()}).content["sprites"]
    for name, file in files.items():
        pixels, upright = sprites[f"m:{name}"].cel(0).pixels, ImageOps.exif_transpose(Image.open(file))
        assert (name, pixels.shape[1], pixels[..., 0].tobytes()) == (name, upright.width, upright.tobytes())
