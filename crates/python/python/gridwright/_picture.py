"""What every drawing call returns."""

import base64
import struct


class Picture(bytes):
    """The bytes of a PNG or a GIF file, which show themselves in a notebook.

    Save one with `pathlib.Path(name).write_bytes(picture)`.
    """

    __slots__ = ()

    @property
    def format(self) -> str:
        """Either "png" or "gif"."""
        return "gif" if self.startswith(b"GIF") else "png"

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height, in pixels."""
        layout, offset = ("<HH", 6) if self.format == "gif" else (">II", 16)
        width, height = struct.unpack_from(layout, self, offset)
        return width, height

    def __repr__(self) -> str:
        width, height = self.size
        return f"<Picture {self.format}, {width} x {height}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        text = base64.b64encode(self).decode()
        bundle = {f"image/{self.format}": text}
        if self.format == "gif":  # Not every notebook shows that type.
            bundle["text/html"] = f'<img src="data:image/gif;base64,{text}">'
        return bundle


def sides(size: int | tuple[int, int]) -> tuple[int, int]:
    """Return the width and the height that a `size` argument means."""
    width, height = size if isinstance(size, tuple | list) else (size, size)
    return width, height
