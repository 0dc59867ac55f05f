"""A DM and a player click at random through a fight, doubling their clicks, over a connection that keeps failing."""

import random

import pytest
from screens import guest_links, row, settled, steps, taps

HEROES = ("add Kira hero hp=40 con=+2 dice=9d10 init=20", "add Wren hero hp=40 con=+0 dice=9d6 init=15")
INTENTS = 32


class Evening:
    def __init__(self, server, dm, phone, network, seed):
        self.server, self.dm, self.phone = server, dm, phone
        self.chance = random.Random(seed)
        self.wifi = {page: network(page) for page in (dm, phone)}
        for wifi in self.wifi.values():
            wifi.retry_sooner()
        self.meant = steps(server)

    def press(self, control, times=1):
        """Mean it so many times, with whatever trouble chance brings."""
        page, chance = control.page, self.chance
        wifi, trouble = self.wifi[page], chance.choice(["none", "lag", "down", "loses_answers", "reload"])
        wifi.lag, wifi.down, wifi.loses_answers = (
            400 * (trouble == "lag"),
            trouble in ("down", "reload"),
            "lose" in trouble,
        )
        if control.get_attribute("data-repeats") is None:
            times = 2
        taps(control, times, chance.choice([40, 150, 250]), wait=False)
        if wifi.down:
            page.wait_for_function("() => document.getElementById('waiting').checkVisibility()")
            taps(control, 1, 0, wait=False)  # out of impatience
        if trouble == "reload":
            page.reload()
        wifi.down = wifi.loses_answers = False
        settled(page)

    def run(self, button, times=1):
        """Press a button that stands for a command."""
        line = button.get_attribute("data-run").partition(" to=")[0]
        for creature in self.state["creatures"]:
            line = line.replace(f"@{creature['id']}", creature["name"])
        self.press(button, times)
        self.meant = self.meant[:-times] if line == "undo" else [*self.meant, *[line] * times]

    def answer(self):
        page = self.chance.choice([self.dm, self.phone]) if self.state["owed"][0]["who"] == "Kira" else self.dm
        buttons = page.locator(".prompt[open]").first.locator(".faces button, .choices button")
        self.run(buttons.nth(self.chance.randrange(buttons.count())))

    def hit(self):
        living = [it["name"] for it in self.state["creatures"] if it["status"] != "dead"]
        name, amount = self.chance.choice(living), self.chance.randint(1, 9)
        if name == "Kira" and self.chance.random() < 0.7:
            self.phone.get_by_label("Amount").fill(str(amount))
            self.press(self.phone.get_by_role("button", name="Damage", exact=True))
        else:
            taps(row(self.dm, name).locator(".target"), 2, 100)
            self.dm.get_by_label("Amount").fill(str(amount))
            self.press(self.dm.get_by_role("button", name="Damage", exact=True))
        self.meant.append(f"hit {name} {amount}")

    def buy(self):
        taps(self.phone.locator(".measure summary").first, 2, 100)
        self.run(self.phone.locator(".measure[open] button"))

    def next_turn(self):
        self.run(self.dm.get_by_role("button", name="Next turn"))

    def undo(self):
        self.run(self.dm.get_by_role("button", name="Undo", exact=True), self.chance.randint(1, 2))

    def play(self):
        self.state = self.server.http.get("/api/state").json()
        for page in (self.dm, self.phone):
            page.locator(f"#seen[data-seen*='\"revision\": {self.state['revision']},']").wait_for(state="attached")
        intents = [self.hit, *([self.answer] * 4 if self.state["owed"] else [self.next_turn] * 2)]
        intents += [self.undo] * (len(self.meant) > 10) + [self.buy] * (self.phone.locator(".measure").count() > 0)
        self.chance.choice(intents)()


@pytest.mark.parametrize("seed", [1])
def test_the_fight_ends_with_exactly_the_steps_that_were_meant(server, dm, visit, network, seed):
    server.http.post("/settings/forecast", json={"on": False})
    server.run("rules both", *HEROES, "add Ogre hp=400 init=5", "hit heroes 41", "next")
    evening = Evening(server, dm, visit(guest_links(server)[0], phone=True), network, seed)
    for _ in range(INTENTS):
        evening.play()
        assert steps(server) == evening.meant, [page.locator("#toast").inner_text() for page in evening.wifi]
