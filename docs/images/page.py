"""Remakes page.png: the shipped model's page for examples/rescue.txt, with one word selected.

Needs the `dev` extra, and Chromium on the PATH.
"""

import argparse
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import aforesaid

HERE = Path(__file__).resolve().parent
WIDTH = 1120
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--point", default="she", metavar="WORD", help="the first phrase with this text is lit")
    word = parser.parse_args().point
    chromium = shutil.which("chromium") or parser.error("there is no chromium on the PATH; install it")
    result = aforesaid.resolve(aforesaid.read(HERE.parent.parent / "examples" / "rescue.txt")[0])
    chosen = next((mention.id for mention in result.mentions if mention.text == word), None)
    if chosen is None:
        parser.error(f"the model found no phrase {word!r}; choose another with --point")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        page = browser.new_page(viewport={"width": WIDTH, "height": 600}, device_scale_factor=1.5)
        page.set_content(aforesaid.show(result).html)
        height = page.evaluate("document.querySelector('.turns').getBoundingClientRect().bottom")
        page.set_viewport_size({"width": WIDTH, "height": round(height)})
        page.locator(f'.phrase[data-id="{chosen}"]').first.click()
        page.evaluate("new Promise(requestAnimationFrame)")
        page.screenshot(path=HERE / "page.png")
    print(f"{HERE / 'page.png'}: {result.model}")


if __name__ == "__main__":
    main()
