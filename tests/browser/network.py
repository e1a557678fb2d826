"""A page's socket, routed through the test so that it can be held up or cut."""

import json


class Network:
    def __init__(self, person):
        self.person = person
        self.holding = False
        self.held = []
        self.silenced = []
        self.sockets = []
        self.rewrite = lambda message: message
        person.page.route_web_socket("**/ws", self._connect)

    def _connect(self, page_side):
        server_side = page_side.connect_to_server()
        self.sockets.append(page_side)

        def upward(text):
            if page_side in self.silenced:
                return
            if self.holding and json.loads(text)["t"] != "ping":
                self.held.append((server_side, text))
            else:
                server_side.send(text)

        def downward(text):
            if page_side not in self.silenced:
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
