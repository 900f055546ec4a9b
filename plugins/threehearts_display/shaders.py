"""Shaders in GLSL 1.20, which OpenGL 2.1 mixes freely with the fixed pipeline, on macOS too.

Plain tinted quads stay on the fixed pipeline: as a shader they can take a fast path of Mesa 22 that drops some.
"""

import functools

from panda3d.core import Shader

_VERTEX = """#version 120
varying vec2 uv;
varying vec4 tint;
void main() {
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
    uv = gl_MultiTexCoord0.xy;
    tint = gl_Color;
}"""


def _shader(color: str) -> Shader:
    inputs = "uniform sampler2D p3d_Texture0, light; uniform vec2 texel; varying vec2 uv; varying vec4 tint;"
    return Shader.make(Shader.SL_GLSL, _VERTEX, f"#version 120\n{inputs}\nvoid main() {{ gl_FragColor = {color}; }}")


_TEXEL = "texture2D(p3d_Texture0, uv)"
COPY = _shader(_TEXEL)
# Panda3D does not ask Mesa for point sprites, so a point's uv is where its texture would be at the window's origin.
POINT = _shader("texture2D(p3d_Texture0, uv + gl_FragCoord.xy * texel) * tint")


@functools.cache
def lit(view: tuple[int, int]) -> tuple[Shader, Shader]:
    """The shaders of the ground and of the actors."""
    # In the light buffer, half grey leaves a colour as it is, so ground can be lit to twice its colour.
    light = f"texture2D(light, gl_FragCoord.xy / vec2{view}).rgb * 2.0"
    # Actors stop at their true colours, so that a face beside a fire is not bleached.
    return _shader(f"{_TEXEL} * tint * vec4({light}, 1.0)"), _shader(f"{_TEXEL} * tint * vec4(min({light}, 1.0), 1.0)")
