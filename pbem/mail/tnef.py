"""Take the files out of Outlook's winmail.dat ([MS-OXTNEF])."""

import struct

SIGNATURE = b"\x78\x9f\x3e\x22"

_ATTRIBUTE = struct.Struct("<BII")  # level, identifier, length; then the data and a checksum
_NEW_FILE, _TITLE, _DATA = 0x9002, 0x8010, 0x800F
_MOST_ATTRIBUTES = 1000


def unpack(data: bytes) -> list[tuple[str, bytes]]:
    """The name and content of each attached file; none if the data is damaged."""
    files: list[dict[int, bytes]] = []
    at = len(SIGNATURE) + 2
    for _ in range(_MOST_ATTRIBUTES):
        if at + _ATTRIBUTE.size > len(data):
            break
        _level, identifier, length = _ATTRIBUTE.unpack_from(data, at)
        start = at + _ATTRIBUTE.size
        at = start + length + 2
        if at > len(data):
            return []
        attribute = identifier & 0xFFFF
        if attribute == _NEW_FILE:
            files.append({})
        elif files and attribute in (_TITLE, _DATA):
            files[-1][attribute] = data[start : start + length]
    return [
        (file.get(_TITLE, b"")[:200].rstrip(b"\0").decode("cp1252", "replace"), file[_DATA])
        for file in files
        if _DATA in file
    ]
