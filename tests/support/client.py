"""A player on a real socket, who keeps what a page would."""

import asyncio
import contextlib
import secrets

import aiohttp


class Player:
    def __init__(self, session, url, device=None, **headers):
        self.session, self.url, self.headers = session, url, headers
        self.device = device or secrets.token_hex(32)
        self.socket = self.table = self.board = self.you = None
        self.hand, self.legal, self.heard = [], [], []

    async def request(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.device}", **self.headers}
        async with self.session.request(method, self.url + path, headers=headers, **options) as response:
            return response.status, await response.json()

    async def get(self, path):
        return (await self.request("GET", path))[1]

    async def create(self, **table):
        status, body = await self.request("POST", "/api/tables", json=table)
        assert status == 201, body
        await self.connect(body["code"])
        return body["code"]

    async def connect(self, code, **hello):
        """Returns the view, the door or the reason for closing."""
        self.socket = await self.session.ws_connect(self.url + "/ws", headers=self.headers, autoping=False)
        await self.send("hello", device=self.device, code=code, **hello)
        return await self.expect("view", "door", "closed")

    async def join(self, code, name, command="join"):
        await self.connect(code)
        await self.send(command, name=name)
        return await self.expect("view", "refused")

    async def send(self, kind, **fields):
        """As in a browser, it is no error that the server has closed meanwhile. `receive` tells of that."""
        with contextlib.suppress(ConnectionError):
            await self.socket.send_json({"t": kind, **fields})

    async def receive(self):
        # Not aiohttp's `autoping`, which raises if the server has closed since, before its last words are read.
        while (frame := await self.socket.receive()).type is aiohttp.WSMsgType.PING:
            with contextlib.suppress(ConnectionError):
                await self.socket.pong(frame.data)
        if frame.type is not aiohttp.WSMsgType.TEXT:
            raise ConnectionResetError
        message = frame.json()
        self.heard.append(message)
        if message["t"] == "view":
            self.you, self.table = message["you"], message["table"]
        elif message["t"] == "table":
            self.table = message
        if message["t"] in ("view", "update"):
            self.board, self.hand = message["board"], message.get("hand", self.hand)
            self.legal = message.get("legal", [])
        return message

    async def expect(self, *kinds):
        async with asyncio.timeout(30):
            while (message := await self.receive())["t"] not in kinds:
                pass
        return message

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition(self):
                await self.receive()

    async def move(self, move):
        await self.send("move", position=self.board["position"], move=move)

    async def play(self, stop):
        """Plays legal moves and asks for next rounds, until `stop(self)`."""
        answered = None
        while not stop(self):
            phase = self.table["phase"]
            moment = (phase, self.board and self.board["position"])
            seated = any(seat["id"] == self.you for seat in self.table["seats"])
            if moment != answered and phase == "scoreboard" and seated:
                answered = moment
                await self.send("ready", round=self.table["match"]["round"])
            elif moment != answered and phase == "playing" and self.legal:
                answered = moment
                for move in ["uno"] * ("uno" in self.legal) + self.legal[:1]:
                    await self.move(move)
            await self.receive()


def finished(player):
    return player.table["phase"] == "finished"


@contextlib.asynccontextmanager
async def players():
    """Yields a function that makes players."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield lambda url, device=None, **headers: Player(session, url, device, **headers)


async def start_table(new_player, url, people=2, **table):
    """People at a dealt table, the host first."""
    seated = [new_player(url) for _ in range(people)]
    code = await seated[0].create(**{"name": "Ann", "settings": {"pace_ms": 0}, **table})
    for number, friend in enumerate(seated[1:]):
        await friend.join(code, f"Friend {number}")
    await seated[0].send("start")
    for player in seated:
        await player.expect("update")
    return code, seated
