from typing import Any

from spaces.masking import mask


def mask_json(value: Any, name: str = "") -> Any:
    """Masks every string in a JSON value. A field's name is read with it, as `passport` tells what a number is."""
    if isinstance(value, dict):
        return {mask(key): mask_json(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return [mask_json(item, name) for item in value]
    if not isinstance(value, str | int) or isinstance(value, bool):
        return value
    cue = f"{name.replace('_', ' ')}: " if name and mask(name) == name else ""
    masked = mask(f"{cue}{value}").removeprefix(cue)
    return value if masked == str(value) else masked
