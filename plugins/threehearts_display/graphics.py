"""Opens OpenGL, with a window or without."""

import atexit
import ctypes
import sys
from contextlib import suppress

from panda3d.core import (
    FrameBufferProperties,
    GraphicsEngine,
    GraphicsOutput,
    GraphicsPipe,
    GraphicsPipeSelection,
    GraphicsThreadingModel,
    WindowProperties,
    load_prc_file_data,
)

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # mallopt's names for them

# Panda3D's own messages would repeat ours in words that a player cannot act on.
load_prc_file_data(
    "threehearts",
    """
    notify-level fatal
    notify-level-display fatal
    notify-level-glgsg fatal
    notify-level-audio fatal
    print-pipe-types false
    textures-power-2 none
    model-cache-dir
    audio-library-name p3openal_audio
    """.replace("\n    ", "\n"),
)


def buffer_format() -> FrameBufferProperties:
    wanted = FrameBufferProperties()
    wanted.set_rgb_color(True)
    wanted.set_rgba_bits(8, 8, 8, 0)
    return wanted


def in_software(output: GraphicsOutput) -> bool:
    return "llvmpipe" in output.get_gsg().get_driver_renderer()


def open_output(properties: WindowProperties, *, window: bool) -> GraphicsOutput | None:
    """Without a GPU, a window's picture is drawn by a thread of its own while the next tick is worked out."""
    # The headless pipe exists only on Linux. Elsewhere the ordinary one can make a buffer.
    for module in ("pandagl",) if window else ("p3headlessgl", "pandagl"):
        pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
        if pipe is not None and pipe.is_valid():
            engine = GraphicsEngine.get_global_ptr()
            # Not for a buffer: on another thread the headless pipe gets OpenGL ES 1.1, which has no shaders.
            threaded = window and sys.platform == "linux" and _lacks_a_gpu(pipe)
            engine.set_threading_model(GraphicsThreadingModel("Draw" if threaded else ""))
            if threaded:
                _return_large_blocks()
            if output := _open(pipe, properties, window=window):
                if threaded:
                    atexit.register(engine.remove_all_windows)  # Panda3D aborts if it exits with the thread running.
                return output
    return None


def _return_large_blocks() -> None:
    """Left to itself, glibc keeps each thread's freed textures, which adds a hundred megabytes over a long sitting."""
    with suppress(OSError, AttributeError):
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_MMAP_THRESHOLD, 3 << 20)
        mallopt(_TRIM_THRESHOLD, 8 << 20)
        mallopt(_ARENA_MAX, 1)


def _lacks_a_gpu(pipe: GraphicsPipe) -> bool:
    """The thread is chosen before the context is made, so a throwaway one is asked."""
    probe = _open(pipe, WindowProperties(size=(1, 1)), window=False)
    if probe is None:
        return False
    answer = in_software(probe)
    probe.get_engine().remove_window(probe)
    return answer


def _open(pipe: GraphicsPipe, properties: WindowProperties, *, window: bool) -> GraphicsOutput | None:
    wanted, engine = buffer_format(), GraphicsEngine.get_global_ptr()
    wanted.set_back_buffers(int(window))
    flags = GraphicsPipe.BF_require_window if window else GraphicsPipe.BF_refuse_window
    output = engine.make_output(pipe, "output", 0, wanted, properties, flags)
    engine.open_windows()
    return output if output is not None and output.is_valid() else None
