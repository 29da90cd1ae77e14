"""Resolution -> passages that stand alone, for an index. `cutting` says where one may end, and `packing` fills them."""

from aforesaid.chunking.chunk import Chunk
from aforesaid.chunking.packing import checked_options, chunks_of

__all__ = ["Chunk", "checked_options", "chunks_of"]
