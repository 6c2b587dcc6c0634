from tests.exporting.conftest import download
from tests.facts.test_past import known, now


def test_an_archive_brings_its_past_along(api, copy, load):
    api.configure(supersede_on_conflict=True)
    fact = api.write("Keeps bees")
    api.write("Lives in Leeds", key="city")
    before = now()
    api.replace(fact, "Drives a van")
    api.write("Lives in York", key="city")
    between = now()
    api.replace(fact, "Plays the cello")
    load(download(api))
    assert known(copy, before) == ["Keeps bees", "Lives in Leeds"]
    assert known(copy, between) == ["Drives a van", "Lives in York"]
    assert known(copy, now()) == ["Lives in York", "Plays the cello"]
