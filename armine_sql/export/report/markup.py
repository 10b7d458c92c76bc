"""Build HTML in which a string is always text."""

from xml.etree.ElementTree import Element, tostring


def tag(kind: str, *children: Element, text: str | None = None, **attributes: str) -> Element:
    """An element. Write `class_` for the attribute class."""
    made = Element(kind, {key.rstrip("_"): value for key, value in attributes.items()})
    made.text = text
    made.extend(children)
    return made


def html(*elements: Element) -> str:
    return "\n".join(tostring(element, encoding="unicode", method="html") for element in elements)
