"""Release 0.1 stored Season 2's campaigns without its rule for an empty infection deck."""

import msgspec

from companion.storage.files import decode_campaign
from companion.values import replace


def with_reshuffle_rule(name: str, content: bytes) -> bytes:
    """Only Season 2 set its epidemics by its city cards. Each game keeps its own box."""
    campaign = decode_campaign(name, content)
    if b'"reshuffle_raises_rate":' in content or not campaign.box.up_to_city_cards:
        return content
    box = replace(campaign.box, reshuffle_raises_rate=True)
    return msgspec.json.encode(replace(campaign, box=box))
