"""Building a self-contained page. A plain `str` is always escaped; only `Html` is markup."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from gramend import __version__

# Nothing may be fetched or run, whatever the page holds.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


class Html(str):
    """Text that is already markup."""


def join(parts: Iterable[object]) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(str(part)) for part in parts))


def tag(name: str, /, *children: object, **attributes: object) -> Html:
    """An element. In an attribute's name, `_` stands for `-`, and `class_` for `class`."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    return Html(f"<{name}{pairs}>{join(children)}</{name}>")


def paragraph(*parts: object) -> Html:
    return tag("p", *parts)


def section(heading: str, *parts: object) -> Html:
    return tag("section", tag("h2", heading), *parts)


def folded(summary: str, *parts: object) -> Html:
    return tag("details", tag("summary", summary), *parts)


def scrolling(*parts: object) -> Html:
    """A box that scrolls sideways, for what may be wider than the page."""
    return tag("div", *parts, class_="scroll")


def bullets(items: Iterable[object]) -> Html:
    return tag("ul", *(tag("li", item) for item in items))


def table(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> Html:
    head = tag("tr", *(tag("th", heading) for heading in headings))
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return scrolling(tag("table", tag("thead", head), tag("tbody", *body), class_="data"))


def fragment(*parts: object) -> Html:
    """Styled markup that can stand inside another page, such as a notebook."""
    style = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
    return tag("div", tag("style", Html(style)), *parts, class_="gramend")


def page(title: str, *sections: object) -> str:
    """A whole document."""
    head = tag(
        "head",
        Html('<meta charset="utf-8">'),
        Html('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        Html(f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'),
        tag("title", title),
    )
    footer = tag("footer", f"Made by Gramend {__version__}")
    content = fragment(tag("main", tag("h1", title), *sections, footer))
    return f"<!DOCTYPE html>\n{tag('html', head, tag('body', content), lang='en')}\n"
