"""Named random streams. Drawing from one never shifts another."""

import hashlib
import random

_MASK = (1 << 64) - 1


class Stream(random.Random):
    """SplitMix64 behind the usual `random.Random` methods. Its whole state is a count of draws."""

    def __new__(cls, seed: int, name: str, draws: dict[str, int]) -> "Stream":
        return super().__new__(cls)

    def __init__(self, seed: int, name: str, draws: dict[str, int]) -> None:
        super().__init__(0)
        self._key = int.from_bytes(hashlib.blake2b(f"{seed}/{name}".encode(), digest_size=8).digest())
        self._name, self._draws = name, draws

    def _next(self) -> int:
        count = self._draws[self._name] = self._draws.get(self._name, 0) + 1
        value = (self._key + count * 0x9E3779B97F4A7C15) & _MASK
        value = ((value ^ (value >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        value = ((value ^ (value >> 27)) * 0x94D049BB133111EB) & _MASK
        return value ^ (value >> 31)

    def random(self) -> float:
        return (self._next() >> 11) / (1 << 53)

    def getrandbits(self, k: int, /) -> int:
        words = -(-k // 64)
        return sum(self._next() << (64 * word) for word in range(words)) >> (words * 64 - k)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        # The inherited method keeps a spare value that a snapshot would miss.
        return self.normalvariate(mu, sigma)
