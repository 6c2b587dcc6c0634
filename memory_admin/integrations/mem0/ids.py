"""mem0 reads, changes and deletes a memory by its id alone, so an id must not be guessable.

An id is a UUID. Its upper half signs the fact, and its lower half is the fact's row id under a mask, so
nothing is stored for each fact. The secret is in the database, which machines share and backups hold.
"""

import hmac
from dataclasses import dataclass
from uuid import UUID

from facts.models import Fact
from memory_admin.models import MemoryIdSecret

# The two bits above these hold the UUID's variant.
ROW_BITS = 2**62 - 1


@dataclass(frozen=True)
class MemoryIds:
    secret: bytes

    @classmethod
    def load(cls) -> "MemoryIds":
        return cls(MemoryIdSecret.objects.get_or_create(pk=1)[0].value.encode())

    def of(self, fact: Fact) -> str:
        # After a restore, row ids are given out again. The time keeps an old id from naming the new fact.
        signature = self._sign(f"fact {fact.pk} {fact.created_at.timestamp():.6f}")
        upper = UUID(int=signature << 64, version=4)
        return str(UUID(int=upper.int | (fact.pk ^ self._mask(upper))))

    def row_id(self, memory_id: UUID) -> int:
        """The only fact that the id could name. Check it with `names`."""
        return (memory_id.int & ROW_BITS) ^ self._mask(memory_id)

    def names(self, memory_id: UUID, fact: Fact) -> bool:
        return hmac.compare_digest(str(memory_id), self.of(fact))

    def _mask(self, memory_id: UUID) -> int:
        return self._sign(f"mask {memory_id.int >> 64}") & ROW_BITS

    def _sign(self, text: str) -> int:
        return int.from_bytes(hmac.digest(self.secret, text.encode(), "sha256")[:8], "big")
