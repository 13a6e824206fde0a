"""A teacher and two phones, each in a browser of its own."""

import json

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from benchmarks.harness import settle
from lessons.kit.own_table import OwnTable, pack


@pytest.fixture
def join(browser):
    contexts = []

    def open_phone(link):
        contexts.append(browser.new_context(viewport={"width": 390, "height": 800}))
        page, heard = contexts[-1].new_page(), []
        page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
        page.goto(link)
        return page, heard

    yield open_phone
    for context in contexts:
        context.close()


def open_room(visit):
    teacher = visit("/room")
    teacher.get_by_role("button", name="Open a room").click()
    return teacher, teacher.locator(".sw-invitation a").inner_text()


def test_phones_follow_look_back_answer_and_become_an_ensemble(visit, join, server):
    teacher, link = open_room(visit)
    (one, heard), (two, _) = join(link), join(link)
    expect(teacher.get_by_text("2 phones joined")).to_be_visible()

    teacher.goto(f"{server.url}/grow?data=play_tennis")  # a new session: the cookie keeps the room
    settle(teacher)
    teacher.keyboard.press("PageDown")
    expect(one.get_by_text("Step 2 of 9")).to_be_visible()
    expect(one.get_by_role("status")).to_have_text(teacher.locator(".sw-say").inner_text())
    expect(one.get_by_role("button", name="Next")).to_be_disabled()
    one.get_by_role("button", name="Back").click()
    expect(one.get_by_role("status")).to_contain_text("14 rows")
    one.get_by_role("button", name="Rejoin").click()
    expect(one.get_by_text("Step 2 of 9")).to_be_visible()

    teacher.get_by_role("button", name="First").click()
    teacher.get_by_role("button", name="Ask the room").click()
    expect(one.locator(".sw-ballot")).to_be_visible()
    heard.clear()
    two.locator(".sw-ballot").get_by_role("button", name="humidity").click()
    one.locator(".sw-ballot").get_by_role("button", name="outlook").click()
    one.reload()
    expect(one.locator(".sw-ballot")).to_contain_text("You said outlook")
    expect(teacher.get_by_text("2 answered")).to_be_visible()
    assert heard and not any("0.247" in text or "right" in json.loads(text)["poll"] for text in heard)
    teacher.keyboard.press("PageDown")
    expect(teacher.locator(".sw-tally .right")).to_contain_text("outlook")
    expect(one.locator(".sw-ballot")).to_contain_text("✓ Right")
    expect(two.locator(".sw-ballot")).to_contain_text("✗ Not so")

    teacher.get_by_role("button", name="Ask again").click()
    expect(teacher.get_by_text("0 answered")).to_be_visible()
    one.locator(".sw-ballot").get_by_role("button", name="humidity").click()
    expect(teacher.get_by_text("1 answered")).to_be_visible()
    teacher.keyboard.press("PageDown")
    expect(one.locator(".sw-ballot")).to_contain_text("✗ Not so")
    teacher.locator(".stSidebar").get_by_text("CART").click()  # another question, at the same step
    settle(teacher)
    expect(one.locator(".sw-ballot")).to_contain_text("Your answer:")

    teacher.get_by_role("button", name="Stop asking").click()
    teacher.get_by_role("link", name="Room: 2 phones").click()
    teacher.get_by_role("button", name="Start", exact=True).click()
    expect(one.get_by_role("status")).to_contain_text("You are student")
    one.locator(".sw-ballot").get_by_role("button", name="Adelie").click()
    two.get_by_text("Or give probabilities").click()
    two.get_by_role("button", name="Send").click()
    expect(two.locator(".sw-ballot")).to_contain_text("Put one class ahead")
    two.get_by_role("slider", name="Adelie").fill("100")
    two.get_by_role("button", name="Send").click()
    expect(teacher.locator(".sw-say")).to_contain_text("2 members answered")
    teacher.get_by_role("button", name="Reveal the class").click()
    expect(two.locator(".sw-ballot")).to_contain_text("you said Adelie 50%")
    teacher.get_by_role("button", name="Next row").click()
    expect(two.locator(".sw-ballot")).to_contain_text("Your answer:")

    teacher.get_by_role("link", name="Room: 2 phones").click()
    teacher.get_by_role("button", name="Close the room").click()
    expect(one.get_by_role("alert")).to_contain_text("closed this room")
    two.reload()
    expect(two.get_by_text("There is no such room")).to_be_visible()


def test_sockets_refuse_other_origins_and_a_long_frame_by_its_header(visit, server):
    phone = f"{open_room(visit)[1].replace('http', 'ws')}/socket?phone=1"
    for address in (phone, f"ws://127.0.0.1:{server.port}/_stcore/stream"):
        with pytest.raises(InvalidStatus, match="403"):
            connect(address, origin=f"http://127.0.0.1:{server.port + 1}", proxy=None)
    with connect(phone, origin=server.url, proxy=None) as socket:
        socket.recv(5)
        socket.socket.sendall(b"\x82\xff" + (10**6).to_bytes(8) + bytes(4))  # announces 1 MB, and sends none
        with pytest.raises(ConnectionClosed, match="1009"):
            socket.recv(5)


def test_an_own_table_waits_for_a_yes_and_only_its_opener_has_the_room(visit, join, server, make_data):
    teacher, link = open_room(visit)
    phone, heard = join(link)
    table = pack(OwnTable(make_data(salary=[1, 2, 3, 4], y="AABB")))
    expect(teacher.get_by_text("1 phone joined")).to_be_visible()
    teacher.goto(f"{server.url}/grow?data=link&table={table}")
    expect(phone.get_by_role("status")).to_contain_text("not shared")
    assert not any("salary" in text for text in heard)
    teacher.get_by_role("button", name="Yes, show this table").click()
    expect(phone.get_by_role("status")).to_contain_text("salary")

    teacher.context.add_cookies(
        [{"name": "splitwood_room", "value": f"{link[-10:]}.guess", "url": server.url}]
    )
    teacher.goto(f"{server.url}/room")
    expect(teacher.get_by_role("button", name="Open a room")).to_be_visible()
