import re


class Line:
    """Stands between a page and its server, and can hold back what the page sends."""

    def __init__(self):
        self.is_held, self.held = False, []

    def lay(self, page):
        page.route_web_socket(re.compile("_stcore/stream"), self._connect)

    def _connect(self, socket):
        self.server = socket.connect_to_server()
        socket.on_message(self._pass)

    def _pass(self, message):
        self.held.append(message) if self.is_held else self.server.send(message)

    def wait_for(self, page, text):
        """The place, counted from 1, of the first held message that has this text."""
        for _ in range(600):
            if found := [place for place, message in enumerate(self.held, 1) if text.encode() in message]:
                return found[0]
            page.wait_for_timeout(50)
        raise TimeoutError(text)

    def release(self):
        self.is_held = False
        while self.held:
            self.server.send(self.held.pop(0))
