"""What a person does with a page, and sees of it."""

import json

from aforesaid.core.assembly import assemble
from aforesaid.results import parse_result

MARKUP = '</script></noscript><img src=x onerror="window.ran=1"><!--<script> &amp; "><b>'


def phrase(page, text):
    """The first phrase with these words. Its element may also hold the words that replace them."""
    either = f'.phrase:text-is("{text}"), .phrase:has(> .old:text-is("{text}"))'
    return page.locator(either).locator("visible=true").first


def seen(page, selector=".phrase.lit"):
    return page.locator(selector).locator("visible=true").all_inner_texts()


def button(page, name):
    return page.get_by_role("button", name=name)


def press(page, *keys):
    """Gives the text that has the focus afterwards."""
    for key in keys:
        page.keyboard.press(key)
    return page.evaluate("document.activeElement.innerText")


def correct(page, text, key, *typed):
    """Select a phrase and press a key, then answer each dialog that opens."""
    phrase(page, text).click()
    page.keyboard.press(key)
    for answer in typed:
        page.locator("dialog input:focus").fill(answer)
        page.keyboard.press("Enter")


def downloaded(page, what):
    button(page, "Save").click()
    with page.expect_download() as download:
        button(page, f"Download the {what}").click()
    page.keyboard.press("Escape")
    return download.value.path().read_bytes().decode()


def well_formed(record):
    """The Resolution in a downloaded record, which must be in order and agree with itself."""
    result = parse_result(record)
    parts = {"entities": result.entities, "deixis": result.deixis, "bridging": result.bridging}
    again = assemble(result.dialogue, result.mentions, **parts)
    assert (again.mentions, again.entities) == (result.mentions, result.entities)
    assert (again.deixis, again.bridging) == (result.deixis, result.bridging)
    assert all((mention.kind == "referring") == (mention.entity is not None) for mention in result.mentions)
    return result


def saved(page):
    return well_formed(json.loads(downloaded(page, "JSON")))


def chains(result):
    return {entity.name: [result.mentions[id].text for id in entity.mentions] for entity in result.entities}


def checked(result):
    return [mention.text for mention in result.mentions if mention.checked]


def warns_on_leaving(page):
    """Reload, and say whether the browser asked first. If it did, the page stays."""
    asked = []

    def stay(dialog):
        asked.append(dialog.type)
        dialog.dismiss()

    page.on("dialog", stay)
    page.evaluate("location.reload()")
    page.remove_listener("dialog", stay)
    return asked == ["beforeunload"]


def drop(page, name, text):
    """Gives whether the page kept the browser from opening the file."""
    return page.evaluate(
        """([name, text]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], name));
          const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
          return !document.elementFromPoint(300, 300).dispatchEvent(event);
        }""",
        [name, text],
    )
