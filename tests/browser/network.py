"""A page's socket, routed through the test so that it can be held up or cut."""

import json


class Network:
    def __init__(self, person):
        self.person = person
        self.holding = False
        self.held = []
        self.silenced = []
        self.sockets = []
        self._server_sides = []
        self.down = False
        self.refused = []
        # While this is "up" or "down", what goes that way vanishes.
        self.losing = None
        self.sent = []
        self.rewrite = lambda message: message
        person.page.route_web_socket("**/ws", self._connect)

    def _connect(self, page_side):
        if self.down:
            self.refused.append(page_side)
            return
        server_side = page_side.connect_to_server()
        self.sockets.append(page_side)
        self._server_sides.append(server_side)

        def upward(text):
            self.sent.append(json.loads(text))
            if page_side in self.silenced or self.losing == "up":
                return
            if self.holding and json.loads(text)["t"] != "ping":
                self.held.append((server_side, text))
            else:
                server_side.send(text)

        def downward(text):
            if page_side not in self.silenced and self.losing != "down":
                page_side.send(json.dumps(self.rewrite(json.loads(text))))

        page_side.on_message(upward)
        server_side.on_message(downward)
        # A silenced socket's end never reaches the server.
        page_side.on_close(lambda *_: page_side in self.silenced or server_side.close())

    def release(self):
        self.holding = False
        for server_side, text in self.held:
            server_side.send(text)
        self.held = []

    def fall_silent(self):
        """As when a phone sleeps: nothing passes, and neither end is told."""
        self.silenced += self.sockets

    def cut(self):
        """Ends its sockets. No new one gets through until `mend`."""
        self.down, self.losing = True, None
        for socket in (*self.sockets, *self._server_sides):
            socket.close()
        self.sockets, self._server_sides = [], []

    def mend(self):
        self.down = False
        while self.refused:
            self.refused.pop().close()

    def commands(self):
        """The kinds of those that a press has sent."""
        return [message["t"] for message in self.sent if message["t"] not in ("hello", "ping", "awake", "entropy")]
