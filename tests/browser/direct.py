"""A lesson in the app's real page and host, but with its requests answered here instead of by Streamlit.

Opening a page costs several times what most tests then do on it. So a few tabs stay open, and each test gets
a new player in one of them. The form and the menus around it stay as they were, and are not to be used.
"""

from urllib.parse import parse_qsl

from lessons.kit.playback import Playback
from lessons.kit.screen import Visitor

_NEW_PLAYER = """([address, number, reply, looksAhead]) => {
  window.place ??= document.querySelector('.sw-player').parentElement;
  (window.played ?? place.host).ending.abort();
  History.prototype.replaceState.call(history, {}, '', address);
  const host = (window.played = new place.host.constructor(place));
  const show = (text) => host.ending.signal.aborted || host.receive(new TextEncoder().encode(text), send);
  const send = async (_, request) => {
    if (looksAhead || request.actions.length) show(await askPython(number, request));
    else if (host.player.frame) host.player.reel.isAsking = false;
    else show(await askPython(number, { ...request, wanted: [host.player.step] }));
  };
  show(reply);
}"""
_DRAWN = """async () => {
  const [frame, deadline] = [() => new Promise(requestAnimationFrame), performance.now() + 30_000];
  const moves = () => document.getAnimations().some((each) => each.playState === 'running');
  await frame();
  do await frame();
  while ((document.querySelector('[aria-busy=true]') || moves()) && performance.now() < deadline);
  return performance.now() < deadline;
}"""


def drawn(page):
    """Wait until the player has all that it asked for, and nothing moves."""
    assert page.evaluate(_DRAWN), "The player is still busy."


class Tab:
    def __init__(self, page):
        self.page, self.number, self.playback = page, 0, None
        page.expose_function("askPython", self._answer)

    def play(self, address, table, looks_ahead):
        """A player that does not look ahead is sent only the frames that it shows."""
        name, _, query = address.lstrip("/").partition("?")
        self.playback = Playback(name, dict(parse_qsl(query)), Visitor(table))
        if not query:
            self.playback.screen.params.update(self.playback.lesson.opening)
        self.number += 1
        self.playback.prepare()
        reply = self.playback.reply() if looks_ahead else self.playback.whole_reply([self.playback.step])
        self.page.evaluate(_NEW_PLAYER, [address, self.number, reply, looks_ahead])
        drawn(self.page)
        return self.page

    def _answer(self, number, request):
        if number != self.number:  # from a player that has been closed since
            return None
        self.playback.take(request)
        return self.playback.reply()
