"""MeowMeow Mia in real JupyterLab: by pointer, by keyboard, and moderated."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image

expect = pytest.importorskip("playwright.sync_api").expect

SETUP = f"""
import math, sys
if (root := {str(Path(__file__).parents[2])!r}) not in sys.path:
    sys.path.append(root)
import tabletop
from tabletop import mia
from tests.table.mia_games import *
"""
NEXT_CLICKS = "table.view.moves and clicks(table.match.hint().move, table.view)"
FOCUSED = (
    "() => document.activeElement.closest('.tabletop-controls button')?.textContent.trim() ?? ''"
)


def show(lab, code):
    lab.run(SETUP)
    lab.cell(f"table = {code}\ntable")
    expect(lab.table.locator(".mia-board > svg")).to_be_visible()


def side_button(lab, label):
    name = re.compile(rf"^{re.escape(label)}\b")
    return lab.table.locator(".tabletop-controls").get_by_role("button", name=name).first


def play_to_the_end(lab, use):
    """Make the hinted moves, each by `use(label)` alone. Returns how many there were."""
    moves = 0
    while lab.wait("table.idle") and (labels := lab.value(NEXT_CLICKS)):
        length = lab.value("table.match.length")
        for label in labels:
            use(label)
        lab.wait(f"table.match.length > {length}")
        moves += 1
    winners = lab.value("len(table.match.state.winners)")
    assert winners
    expect(lab.table.locator(".mia-board text", has_text="winner")).to_have_count(winners)
    return moves


def test_the_policeman_clicks_a_game_through_to_its_end(lab):
    show(lab, "mia.play(5, seed=4)")
    lab.run("table.speed = 40")

    def click(label):
        if label.startswith("Search "):  # on the board itself
            lab.table.locator(f"[data-act$='spot {label.split()[1].lower()}']").click()
        else:
            side_button(lab, label).click()

    assert play_to_the_end(lab, click) >= 6


def test_the_agent_plays_a_game_by_keyboard_alone(lab):
    show(lab, "mia.play(5, 'agent', seed=4)")
    lab.run("table.speed = math.inf")
    lab.table.get_by_role("button", name="Log").focus()

    def tab_to(label):
        for _ in range(24):
            if lab.page.evaluate(FOCUSED).startswith(label):
                return lab.page.keyboard.press("Enter")
            lab.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {label!r}.")

    def press(label):
        tab_to(label)
        if label in ("Subtle", "Bold"):
            expect(side_button(lab, label)).to_have_attribute("aria-pressed", "true")

    assert play_to_the_end(lab, press) >= 4


def test_a_class_is_moderated_from_the_deal_to_the_debrief(lab):
    game = "mia.Game(6, bartender=True, in_person=True)"
    show(lab, f"tabletop.Table(tabletop.Match({game}, 1, moves=DEAL), speed=math.inf)")
    side = lab.table.locator(".tabletop-controls")

    def click(*labels):
        for label in labels:
            before = lab.table.locator(".tabletop-stage").inner_html()
            lab.button(re.compile(f"^{label}")).first.click()
            changed = "([stage, before]) => stage.innerHTML !== before"
            stage = lab.table.locator(".tabletop-stage").element_handle()
            lab.page.wait_for_function(changed, arg=[stage, before])

    def read_on(until):
        while not side.get_by_role("button", name=until).count():
            click("Next")

    def look(name, tile):
        expect(lab.table.locator(".mia-look")).to_have_count(0)
        lab.page.keyboard.press("Enter")  # a second press of Done lifts no curtain
        assert lab.value("table.view.seat") is None
        click(f"I am {name}")
        expect(lab.table.locator(".mia-look strong")).to_contain_text(tile)
        click("Done")

    def bust(answers):
        read_on("Hide East")
        click("Hide East", "Hide it in the east")
        read_on("Clockwise")
        click("Clockwise", *["Say West"] * answers, "Search East", "Next")

    def vote_out(name):
        read_on("The rest agree")
        click(name, "The rest agree", "Count the votes")

    read_on("Hand over")
    click("Hand over to Mochi")
    roles = "Boss", "Agent", "Mistress", "Bartender", "Counselor"
    for name, role in zip(("Mochi", "Kuro", "Yuki", "Hana", "Sora"), roles, strict=True):
        look(name, role)
    bust(5)
    expect(side.get_by_role("timer")).to_have_text(re.compile(r"^1:\d\d"))  # it runs by itself
    vote_out("Hana")
    click("Next", "Hand over to Hana", "I am Hana", "Mochi", "Kuro", "Swap their tiles")
    expect(side).to_contain_text("A second look")
    click("Hand over to Mochi")
    for name, role in ("Mochi", "Agent"), ("Kuro", "Boss"), ("Yuki", "Mistress"), ("Sora", "Coun"):
        look(name, role)
    click("Bind nothing")
    bust(4)
    vote_out("Mochi")
    expect(side).to_contain_text("The gang voted out the Agent, Mochi")
    lab.button("Debrief").last.click()
    expect(lab.table).to_contain_text("Tora's moves are not judged.")


def test_the_board_is_painted_with_names_as_typed(lab):
    show(lab, "mia.play(5, 'boss', seed=1, names=['Tora', 'Aiko', *HOSTILE[:3]])")
    board = lab.table.locator(".mia-board > svg")
    for name in "$x$", "ねこ", "<img src":
        expect(board).to_contain_text(name)
    assert lab.table.locator("img, mjx-container").count() == 0
    image = Image.open(io.BytesIO(board.screenshot())).convert("RGB")
    shares = {colour: n / (image.width * image.height) for n, colour in image.getcolors(1 << 20)}
    assert shares[0x2D, 0x66, 0x55] > 0.1, "the felt"
    assert shares[0xF7, 0xA2, 0x3F] > 0.0005, "a ginger cat's fur"


@pytest.mark.parametrize(
    ("motion", "expected"),
    [("no-preference", {"mia-point", "mia-face", "mia-back"}), ("reduce", set())],
)
def test_arrows_grow_and_a_tile_turns_unless_motion_is_reduced(lab, motion, expected):
    game = "mia.Game(6, bartender=True, in_person=True)"
    moves = "[*DEAL, 'hide east', 'ask clockwise', *['answer west'] * 5, 'search east']"
    show(lab, f"tabletop.Table(tabletop.Match({game}, moves={moves} + ['vote 1'] * 4))")
    lab.page.emulate_media(reduced_motion=motion)
    try:
        lab.table.evaluate(
            """(table) => {
              window.started = [];
              table.addEventListener("animationstart", (e) => started.push(e.animationName));
            }"""
        )
        side_button(lab, "Mochi").click()
        side_button(lab, "Count the votes").click()
        expect(lab.table.locator(".mia-say")).to_contain_text("the Boss")
        assert set(lab.page.evaluate("started")) - {"mia-pop"} == expected
    finally:
        lab.page.emulate_media(reduced_motion="null")
