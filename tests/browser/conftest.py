import pytest
from playwright.sync_api import expect, sync_playwright

from browser.driving import CHROMIUM_OPTIONS, TIMEOUT_SECONDS
from prerequisites import require_chromium


@pytest.fixture
def page():
    chromium = require_chromium()
    expect.set_options(timeout=TIMEOUT_SECONDS * 1000)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_OPTIONS) as browser,
    ):
        page = browser.new_page(viewport={"width": 1200, "height": 900})
        page.set_default_timeout(TIMEOUT_SECONDS * 1000)
        yield page
