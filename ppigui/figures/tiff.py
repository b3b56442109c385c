"""An LZW-compressed TIFF, made strip by strip: Pillow holds the GIL for all that it compresses at once."""

import io
from itertools import accumulate

from PIL import Image
from PIL import TiffImagePlugin as tags

from ppigui.core.arrays import Ints
from ppigui.core.progress import Progress

_PIXELS_A_STRIP = 250_000


def tiff_bytes(pixels: Ints, dpi: int, progress: Progress) -> bytes:
    """From rows of RGBA bytes."""
    rows, strips = max(_PIXELS_A_STRIP // pixels.shape[1], 1), []
    for top in range(0, len(pixels), rows):
        progress.check()
        band, file = pixels[top : top + rows], io.BytesIO()
        Image.fromarray(band).save(
            file, "tiff", compression="tiff_lzw", dpi=(dpi, dpi), strip_size=band.nbytes
        )
        written = tags.TiffImageFile(io.BytesIO(data := file.getvalue())).tag_v2
        strips.append(data[written[tags.STRIPOFFSETS][0] :][: written[tags.STRIPBYTECOUNTS][0]])

    directory, sizes = tags.ImageFileDirectory_v2(), tuple(map(len, strips))
    directory.update(written)
    directory[tags.IMAGELENGTH], directory[tags.ROWSPERSTRIP], directory[tags.STRIPBYTECOUNTS] = (
        len(pixels),
        rows,
        sizes,
    )
    directory[tags.STRIPOFFSETS] = (
        0,
        *accumulate(sizes[:-1]),
    )  # Pillow counts them from the directory's end.
    directory.save(head := io.BytesIO())
    return b"".join([head.getvalue(), *strips])
