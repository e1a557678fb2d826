import asyncio

import pytest
from playwright.sync_api import sync_playwright

from scripts.browsers import DESKTOP, launch
from tests.browser.network import Network
from tests.browser.person import Person
from tests.support.client import finished, players, start_table
from tests.support.clock import ManualClock
from tests.support.live import LiveServer


# Playwright holds this thread's event loop, so it must be gone before the next module's async tests.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visitor(browser):
    """Makes people, each with a browser of their own unless `beside` names whose to open a tab in."""
    people = []

    def make(url, beside=None, **options):
        context = beside.page.context if beside else browser.new_context(**{"viewport": DESKTOP, **options})
        context.set_default_timeout(20_000)
        people.append(Person(context.new_page(), url))
        return people[-1]

    yield make
    for context in browser.contexts:
        context.close()
    assert not [error for person in people for error in person.errors]


@pytest.fixture
def still(tmp_path):
    """As elsewhere, but it notices silent pages by itself."""
    with LiveServer(tmp_path, ManualClock(), sweeping=True) as server:
        yield server


@pytest.fixture
def finished_match(live):
    """Plays matches until one's rounds, as lists of frames, are `wanted`. Returns its replay's id."""

    async def play(people, wanted, rules):
        async with players() as new_player:
            while True:
                _, [ann, *others] = await start_table(new_player, live.url, people, rules=rules)
                await asyncio.gather(*(player.play(finished) for player in (ann, *others)))
                path, count = f"/api/replays/{ann.table['match']['replay']}", ann.table["match"]["round"]
                if wanted([(await ann.get(f"{path}/rounds/{n + 1}"))["frames"] for n in range(count)]):
                    return ann.table["match"]["replay"]

    return lambda people, wanted=bool, **rules: live.run(play(people, wanted, rules))


@pytest.fixture
def network(still, visitor):
    """That of someone who has yet to open the page."""
    return Network(visitor(still.url, reduced_motion="reduce"))
