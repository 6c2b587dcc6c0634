from functools import cache
from zoneinfo import available_timezones


@cache
def zone_names() -> frozenset[str]:
    # "localtime" is another zone on each machine, and "Factory" is a placeholder.
    return frozenset(available_timezones() - {"localtime", "Factory"})
