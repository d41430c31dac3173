"""A game's secret, from which the dealer works out every order.

A deal is a secret that people can pass on: a code, or any words. Whatever changes how its key is
made, or how the dealer uses that, gives every deal ever written down another game.
"""

import hashlib
import secrets
import unicodedata
from functools import lru_cache

from companion.rules import NewGame, Refusal
from companion.storage.store import Store
from companion.values import replace

SECRET_BYTES = 32
# Any other secret is only bytes: from a seed, an import or an earlier release.
IS_A_DEAL = b"the deal: "
# In front of a secret that took the place of a shown one, and of the key of that one.
ANEW = b"anew"
# Nothing that reads like something else on the panel. Fifteen of them make 68 bits.
ALPHABET = "ACDEFHJKLMNPRTUVWXY34679"
GROUP, LENGTH = 5, 15
# Unicode's categories for spaces, punctuation, accents and what does not show.
IGNORED = ("Z", "P", "Mn", "Cc", "Cf", "Cs")


def new_secret(seed: int | None = None) -> bytes:
    """One that is no deal."""
    if seed is None:
        return secrets.token_bytes(SECRET_BYTES)
    return hashlib.blake2b(hex(seed).encode(), digest_size=SECRET_BYTES).digest()


def secret_for(new_game: NewGame) -> bytes:
    if new_game.seed is not None:
        if new_game.deal is not None:
            raise Refusal("deal-or-seed")
        return new_secret(new_game.seed)
    deal = new_game.deal
    if deal is None:
        deal = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
    if not (letters := _folded(deal).upper()):
        raise Refusal("blank-deal")
    if len(letters) == LENGTH and set(letters) <= set(ALPHABET):
        deal = "-".join(letters[at : at + GROUP] for at in range(0, LENGTH, GROUP))
    return IS_A_DEAL + " ".join(deal.split()).encode(errors="ignore")


def shuffled_anew(secret: bytes) -> bytes:
    return ANEW + first_key(secret) + secrets.token_bytes(SECRET_BYTES // 2)


def first_key(secret: bytes) -> bytes:
    """The key that a game began with, and so its starting hands."""
    is_anew = secret.startswith(ANEW) and len(secret) > SECRET_BYTES
    return secret.removeprefix(ANEW)[:SECRET_BYTES] if is_anew else key_of(secret)


def replace_withheld(store: Store) -> None:
    """Gives a new secret to each game that came in a download without one."""
    for (game_id,) in store.select("SELECT id FROM games WHERE secret = x''"):
        store.keep_game(replace(store.game(game_id), secret=new_secret()))


def deal_of(secret: bytes) -> str | None:
    return secret.removeprefix(IS_A_DEAL).decode() if secret.startswith(IS_A_DEAL) else None


@lru_cache(maxsize=4)
def key_of(secret: bytes) -> bytes:
    """The same for a deal however it was typed."""
    if (deal := deal_of(secret)) is None:
        return secret
    return hashlib.blake2b(_folded(deal).encode(), digest_size=SECRET_BYTES).digest()


def _folded(deal: str) -> str:
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", deal).casefold())
    return "".join(it for it in plain if not unicodedata.category(it).startswith(IGNORED))
