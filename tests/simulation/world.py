"""One server and a few tables, with a network, a disk and a clock that all misbehave by one seed."""

import asyncio
import contextlib
import logging
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import msgspec

from lastcard.runtime.runtime import Runtime
from lastcard.table.commands import Command, MakeMove
from lastcard.table.refusals import Refusal
from tests.simulation import planted
from tests.simulation.audit import Audit, Broken, fingerprint
from tests.simulation.disk import SimulatedDisk
from tests.simulation.people import LEVELS, Page, Party, any_rules, any_settings
from tests.support.clock import ManualClock

TABLES = 3
# Far more than any match needs.
STEPS_PER_MATCH = 100_000


class Mishap(Exception):
    """An exception that the simulation throws into a table."""


class World(logging.Handler):
    def __init__(self, seed, path):
        super().__init__()
        self.chance, self.path = Random(seed), path
        self.clock, self.counts = ManualClock(), Counter()
        self.audit = Audit(self.clock, self.counts)
        self.parties, self.delayed, self.tasks, self.finished = [], [], set(), set()
        self._boot()

    def emit(self, record):
        """Takes the server's log, in which only the simulation's own faults may appear."""
        error = record.exc_info and record.exc_info[1]
        expected = isinstance(error, Mishap) or "database" in record.getMessage()
        self.audit.require(expected, f"the server logged: {self.format(record)}")

    async def run(self, matches):
        actions = {
            self._play: 1500,
            self._meddle: 120,
            self._arrive: 120,
            self._wait: 100,
            self._deliver_late: 40,
            self._drop: 25,
            self._fail_write: 3,
            self._throw: 1,
            self._crash: 2,
        }
        for _ in range(matches * STEPS_PER_MATCH):
            self._gather_parties()
            [action] = self.chance.choices(list(actions), list(actions.values()))
            await action(self.chance.choice(self.parties))
            await self._settle()
            if self.audit.failures or len(self.finished) >= matches:
                break
        self.audit.require(self.audit.failures or len(self.finished) >= matches, "the matches never finished")
        self.counts["matches"] = len(self.finished)
        await self._halt()

    def _boot(self):
        self.disk = SimulatedDisk(self.path, self.audit)
        self.runtime = Runtime(self.disk, self.clock, Random(self.chance.random()), self.audit.seal)
        self.audit.rooms = self.runtime.rooms
        committer = self.runtime.committer
        committer.max_gap_seconds, request = 0, committer.request
        committer.request = lambda room: (self.audit.acted(room), request(room))

    async def _halt(self):
        for party in self.parties:
            for page in party.pages:
                page.open, page.room = False, None
        self.clock.forget_timers()
        for task in (others := asyncio.all_tasks() - {asyncio.current_task()}):
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await self.disk.close()

    def _start(self, coroutine):
        task = asyncio.create_task(coroutine)
        self.tasks.add(task)
        task.add_done_callback(self._ended)

    def _ended(self, task):
        self.tasks.remove(task)
        if not task.cancelled() and not isinstance(task.exception(), Refusal | None):
            self.audit.require(False, f"a request raised {task.exception()!r}")

    async def _settle(self):
        await asyncio.sleep(0)
        while self.disk.queue and self.chance.random() < 0.8:
            self.disk.turn()
            await asyncio.sleep(0)
            await asyncio.sleep(0)
        for party in self.parties:
            for page in [page for page in party.pages if not page.open]:
                self._disconnect(page)
        for room in self.runtime.rooms.values():
            if not room.closed:
                self.audit.check_progress(room)
                if self.chance.random() < 0.01:
                    self.audit.check_store(self.disk, room.id)

    def _gather_parties(self):
        for party in self.parties:
            deserted = party.pages and not any(page.table and page.table["host"] for page in party.pages)
            party.abandoned = (party.over or deserted or not party.pages) and self.chance.random() < 0.02
            for page in party.pages.copy() if party.abandoned else ():
                self._disconnect(page)
        self.parties = [party for party in self.parties if not party.abandoned]
        while len(self.parties) < TABLES:
            self.parties.append(Party(self.chance, self.finished))
            self._start(self._create(self.parties[-1]))

    async def _create(self, party):
        chance = self.chance
        bots = chance.choices(LEVELS, k=chance.choice([0, 0, 1, 1, 2, 3, 5, 9]))
        party.code = await self.runtime.create(party.devices[0], "Ann", bots, any_rules(chance), any_settings(chance))
        for device in party.devices:
            await self._connect(party, device, None)

    async def _connect(self, party, device, transfer):
        page = Page(self.audit, party, device, party.code)
        page.room = await self.runtime.open(page.code)
        self.audit.check_store(self.disk, page.room.id)
        if not party.abandoned:
            page.room.arrive(page, transfer)
            party.pages.append(page)
            self.counts["connections"] += 1

    def _disconnect(self, page):
        page.party.pages.remove(page)
        if page.room:
            page.room.depart(page)
        page.open, page.room = False, None

    def _send(self, page, fields):
        command, luck = msgspec.convert(fields, Command), self.chance.random()
        if luck < 0.02:
            self.counts["commands lost"] += 1
        elif luck < 0.05:
            self.delayed.append((page, command))
        else:
            self._handle(page, command)
            if luck < 0.08:
                self.counts["commands repeated"] += 1
                self._handle(page, command)

    def _handle(self, page, command):
        if page.room is None or page.room.closed:
            return
        table = page.room.table
        before, refusals = fingerprint(table), self.audit.refusals
        stale = isinstance(command, MakeMove) and command.position != table.state.position
        page.room.command(page, command)
        self.counts["commands"] += 1
        if stale or self.audit.refusals > refusals:
            self.counts["commands refused"] += 1
            self.audit.require(fingerprint(table) == before, "a stale or refused command changed the table")

    async def _play(self, party):
        wishes = [(page, wish) for page in party.pages if (wish := page.sensible(self.chance))]
        if wishes:
            self._send(*self.chance.choice(wishes))
        else:
            await self._pass_time(1)

    async def _meddle(self, party):
        if party.pages:
            page = self.chance.choice(party.pages)
            self._send(page, page.anything(self.chance))

    async def _arrive(self, party):
        absent = [device for device in party.devices if all(page.device != device for page in party.pages)]
        if self.chance.random() < 0.05:
            # A second tab, a latecomer, or a seat's new device.
            absent = [self.chance.choice([*party.devices[:2], self.chance.randbytes(16).hex()])]
            party.devices += [device for device in absent if device not in party.devices]
        for device in absent if party.code else ():
            if self.chance.random() < 0.6:
                self._start(self._connect(party, device, party.tokens.pop() if party.tokens else None))

    async def _drop(self, party):
        if party.pages:
            self._disconnect(self.chance.choice(party.pages))

    async def _deliver_late(self, _party):
        if self.delayed:
            self.counts["commands delayed"] += 1
            self._handle(*self.delayed.pop(self.chance.randrange(len(self.delayed))))

    async def _wait(self, _party):
        await self._pass_time(self.chance.choices([0.3, 3, 20, 150], [20, 10, 4, 1])[0])
        self._start(self.runtime.tidy())

    async def _pass_time(self, seconds):
        # Timers take turns with the disk, as on a real event loop.
        end = self.clock.now() + seconds
        for _ in range(50):
            if not self.clock.run_next_timer(end):
                return
            await self._settle()

    async def _fail_write(self, party):
        await self._play(party)
        await asyncio.sleep(0)
        if self.disk.queue:
            self.counts["writes failed"] += 1
            self.disk.turn(self.chance.choice(["before", "after"]))

    async def _throw(self, party):
        def spoil(table):
            table.state.seats.clear()
            raise Mishap

        if party.pages and party.pages[0].room:
            self.counts["exceptions"] += 1
            party.pages[0].room._run(spoil)

    async def _crash(self, party):
        """With a write that is waiting, or one that is done and that nobody has heard of."""
        await self._play(party)
        await asyncio.sleep(0)
        if self.disk.queue and self.chance.random() < 0.5:
            self.disk.turn()
        self.counts["crashes"] += 1
        await self._halt()
        self._boot()


def simulate(seed, matches, plant=None):
    """Returns counts of what happened, or raises Broken."""
    log = logging.getLogger("lastcard")
    with tempfile.TemporaryDirectory() as folder, planted.FAULTS.get(plant, contextlib.nullcontext)():
        world = World(seed, Path(folder, "db"))
        log.addHandler(world)
        try:
            asyncio.run(world.run(matches))
        except Exception as error:
            world.audit.failures.append(f"the simulation raised {error!r}")
        finally:
            log.removeHandler(world)
    if world.audit.failures:
        raise Broken(f"{world.audit.failures[0]}. To repeat it: --seed {seed} --matches {matches}")
    return world.counts
