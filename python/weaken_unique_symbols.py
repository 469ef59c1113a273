"""Makes the GNU "unique" symbols of 64-bit ELF libraries weak, in place.

The loader shares a unique symbol throughout a process. The wheel's libstdc++ would so share the
numbers of its locale facets with PyTorch's, which then crashes.
"""

import pathlib
import struct
import sys

DYNAMIC_SYMBOLS = 11
WEAK, UNIQUE = 2, 10


def weaken(library: pathlib.Path) -> None:
    data = bytearray(library.read_bytes())
    (headers,) = struct.unpack_from("<Q", data, 0x28)
    header_size, sections = struct.unpack_from("<HH", data, 0x3A)
    for header in range(headers, headers + sections * header_size, header_size):
        _, kind, _, _, first, size, _, _, _, symbol_size = struct.unpack_from("<IIQQQQIIQQ", data, header)
        if kind != DYNAMIC_SYMBOLS:
            continue
        # The binding is the high half of a symbol's fifth byte.
        for info in range(first + 4, first + size, symbol_size):
            if data[info] >> 4 == UNIQUE:
                data[info] = WEAK << 4 | data[info] & 15
    library.write_bytes(data)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        weaken(pathlib.Path(name))
