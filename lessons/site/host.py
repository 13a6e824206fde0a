"""The site's Python, in a web worker. `render/site/worker.js` hands it each message of the page."""

import json
import sys
from collections.abc import Callable, Mapping
from importlib import invalidate_caches
from pathlib import Path
from site import getsitepackages
from time import perf_counter
from typing import Any
from urllib.parse import parse_qsl

from core.errors import InputError
from lessons.contents import PAGES
from lessons.kit.frames import failure_message
from lessons.kit.jobs import Job, runner
from lessons.kit.playback import Playback
from lessons.kit.touring import DRAFT
from lessons.kit.visit import Visit
from lessons.site.fixed import RECORDED, fixed_reply
from lessons.site.playbacks import site_playback
from lessons.walkthrough import read

PUBLISHED = "published"  # the package of a teacher's walkthroughs
_NEWS_SECONDS = 0.1  # between reports of a job's progress


class Host:
    def __init__(
        self, later: str, install: Callable[[str], bool], report: Callable[[str, float | None], None]
    ) -> None:
        """`later` lists, as JSON, the zips that `install` fetches and unpacks. `report` hears of jobs."""
        self._later = {name.removesuffix(".zip") for name in json.loads(later)}
        self._install, self._report = install, report
        self._visit, self._playbacks = Visit(), dict[str, Playback]()
        self._shown: Playback | None = None
        self._stored: dict[str, tuple[int, str | None]] = {}  # each record's edition and text, in the browser
        sys.meta_path.insert(0, self)
        files = sorted(_folder(PUBLISHED).glob("*.json"))
        self._visit.visitor.published = {file.stem: read(file.read_bytes()) for file in files}

    def find_spec(self, name: str, *_: object) -> None:
        """Every import asks this first, so a package is fetched when it is first needed."""
        if name in self._later:
            if not self._install(name):
                raise InputError("A part of Python could not be downloaded. Check your connection.")
            self._later.remove(name)
            invalidate_caches()

    def answer(self, text: str) -> str:
        """A message may have stored `records`, an address to `open`, and the player's `request`."""
        message, records = json.loads(text), self._visit.visitor.records
        runner.set(self._run)
        troubles = [self._restore(name, stored) for name, stored in message.get("records", ())]
        for name in message.get("refused") or ():
            records[name].is_refused = True
            self._visit.visitor.attempt += 1
            troubles.append(records[name].warning)
        if address := message.get("open"):
            page, _, query = address.partition("?")
            self._open(page, dict(parse_qsl(query)))
        assert self._shown
        self._shown.prepare()
        self._shown.take(message.get("request"))
        if destination := self._shown.destination:
            self._shown.destination = None
            self._open(*destination)
        self._shown.screen.notices += filter(None, troubles)
        reply = self._reply(self._shown)
        return f'{{"reply": {reply}, "records": {json.dumps(self._changed_records())}}}'

    def _open(self, page: str, params: Mapping[str, str]) -> None:
        page = page if page in PAGES else "home"
        if page not in self._playbacks:
            self._playbacks[page] = site_playback(page, {}, self._visit.visitor)
        playback = self._playbacks[page]
        if self._shown:
            playback.go_on_from(self._shown)
        self._shown = playback
        if params or page == self._visit.page:  # otherwise it comes back as it was left
            self._visit.start_afresh(page)
            playback.screen.open({})
        self._visit.arrive(page, playback.screen, params, playback.lesson.opening)
        playback.prepare()
        stop = playback.stop
        if stop and stop.slide.page != page and (stop.name != DRAFT or page == "walkthrough"):
            self._open(*stop.address)

    def _reply(self, playback: Playback) -> str:
        if playback.screen.on_trees is None:
            return playback.reply()
        try:
            self.find_spec(RECORDED)
        except InputError as error:
            playback.screen.notices.append(failure_message(error))
        return fixed_reply(playback, _folder(RECORDED))

    def _restore(self, name: str, text: str | None) -> str | None:
        record, is_first = self._visit.visitor.records[name], name not in self._stored
        if not is_first and (text == self._stored[name][1] or not record.is_shared):
            return None
        self._stored[name] = record.edition, text
        trouble = self._visit.visitor.restore(name, text) if text else None
        if name == self._visit.visitor.loading.name:
            self._visit.visitor.loading.read()
        return trouble

    def _changed_records(self) -> list[tuple[str, str | None, bool]]:
        records = self._visit.visitor.records.items()
        changed = {
            name: (own.edition, own.text)
            for name, own in records
            if own.edition != self._stored.get(name, (0,))[0]
        }
        self._stored |= changed
        return [(name, text, dict(records)[name].is_shared) for name, (_, text) in changed.items()]

    def _run(self, job: Job[Any]) -> Any:
        told = perf_counter()

        def report(share: float) -> None:
            nonlocal told
            if perf_counter() - told > _NEWS_SECONDS:
                told = perf_counter()
                self._report(job.label, share)

        self._report(job.label, None)
        return job.here(report)


def _folder(package: str) -> Path:
    return Path(getsitepackages()[0], package)
