"""An uploaded file, and keeping it behind a button."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field

from services.core.store import Store
from services.core.transactions import Caller


@dataclass(frozen=True)
class Upload:
    """A file, and all that the GM has said about how to read it."""

    name: str
    content: bytes
    only_class: str = ""
    chosen: Mapping[str, int] = field(default_factory=dict)  # the place of each field's column
    token: str = ""  # where the content is kept, once it is


async def check_rights(store: Store, caller: Caller) -> None:
    """Refuses anyone but a GM, before the file is fetched."""
    async with store.read(caller) as reader:
        reader.require_gm()


def packed(content: bytes) -> str:
    """Megabytes wait behind a button as one small string, which is quick to store."""
    return b64encode(zlib.compress(content, 1)).decode()


def unpacked(text: str) -> bytes:
    return zlib.decompress(b64decode(text))
