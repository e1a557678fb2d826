"""What "Check the deal" says of an honest server, and of one that cheats."""

import pytest
from playwright.sync_api import expect

from lastcard.game.deal import commitment
from scripts.browsers import HOME_NETWORK_HOST
from tests.browser.network import Network

OTHER_SECRET = "ab" * 32


def findings(person):
    person.press("Menu")
    menu = person.page.get_by_role("dialog", name="Menu")
    menu.get_by_text("Check the deal").click()
    return menu.locator(".fair")


@pytest.mark.parametrize(
    ("forged", "finding"),
    [
        ({}, "Checked: the secret has the hash that this browser saw before the deal."),
        ({"secret": OTHER_SECRET}, "Warning: the secret does not have this hash."),
        ({"secret": OTHER_SECRET, "hash": commitment(OTHER_SECRET)}, "Warning: this is not the hash"),
        ({"entropy": []}, "Warning: the server had this browser's randomness in time, and left it out."),
    ],
    ids=["honest", "secret", "secret and hash", "entropy"],
)
def test_the_secret_is_checked_against_the_hash_that_was_seen(live, visitor, forged, finding):
    def forge(message):
        if match := message.get("match"):
            for part in filter(None, (match, match["result"])):
                part |= {key: value for key, value in forged.items() if key in part}
        return message

    network = Network(visitor(live.url.replace("127.0.0.1", HOME_NETWORK_HOST), reduced_motion="reduce"))
    ann, network.rewrite = network.person, forge
    ann.finish_a_quick_match()
    expect(findings(ann)).to_contain_text(finding)
    expect(ann.page.locator(".fair .alert:not(:empty)")).to_have_count(int(bool(forged)))


def test_missing_randomness_is_given_its_innocent_reason(still, visitor, network):
    ann, slow, absent, watcher = visitor(still.url), network.person, Network(visitor(still.url)), visitor(still.url)
    link = ann.host()
    network.rewrite = lambda message: setattr(network, "holding", network.holding or message["t"] == "view") or message
    absent.rewrite = lambda message: (message["t"] == "view" and setattr(absent, "losing", "up")) or message
    slow.join(link, "Ben")
    absent.person.join(link, "Cy")
    absent.cut()
    absent.rewrite = lambda message: message
    ann.press("Start")
    expect(slow.hand).to_have_count(7)
    network.release()
    absent.mend()
    watcher.join(link, "Di", "Watch")
    for person, reason in [
        (slow, "still on its way at the deal"),
        (absent.person, "was not connected at the deal"),
        (watcher, "it came later"),
    ]:
        expect(findings(person)).to_contain_text(reason)
    for button in ("Menu", "End match", "End it", "Close", "Start"):
        ann.press(button)
    expect(watcher.page.get_by_role("dialog", name="Menu").get_by_text("Check the deal")).to_be_visible()
    watcher.page.reload()
    expect(findings(watcher)).to_contain_text("it had no seat before the deal")
