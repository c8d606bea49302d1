"""Passwords, kept as Argon2id hashes."""

import threading
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from newsloom.accounts.errors import AccountError

SHORTEST = 10
LONGEST = 1024
# Each hash takes 64 MiB, so a burst of logins has to queue.
_AT_ONCE = threading.BoundedSemaphore(2)


class Passwords:
    def __init__(self, hasher: PasswordHasher) -> None:
        self._hasher = hasher
        costs = f"m={hasher.memory_cost},t={hasher.time_cost},p={hasher.parallelism}"
        # No password has this hash, and finding that out takes as long as with a real one.
        self._decoy = f"$argon2id$v=19${costs}${'A' * 22}${'A' * 43}"

    def hash(self, password: str) -> str:
        if not SHORTEST <= len(password) <= LONGEST:
            raise AccountError(f"A password must have from {SHORTEST} to {LONGEST:,} characters.")
        with _AT_ONCE:
            return self._hasher.hash(_as_bytes(password))

    def verify(self, hashed: str | None, password: str) -> bool:
        """None stands for the hash of a user who does not exist."""
        if len(password) > LONGEST:
            return False
        try:
            with _AT_ONCE:
                return self._hasher.verify(hashed or self._decoy, _as_bytes(password))
        except VerificationError:
            return False


def _as_bytes(password: str) -> bytes:
    """Keyboards differ in whether é is one character or two."""
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
