"""What the XML formats of DDI, CEC and ACE have in common."""

import logging
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from lxml import etree

from bioee.document import Argument, Attribute
from bioee.errors import InputError

logger = logging.getLogger(__name__)

Element: TypeAlias = etree._Element


class XmlFile:
    """A small XML file whose faults are reported with their line."""

    def __init__(self, path: Path, root_tag: str) -> None:
        self.path = path
        parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)
        try:
            self.root = etree.fromstring(path.read_bytes(), parser)
        except etree.XMLSyntaxError as error:
            raise InputError(f"not well-formed XML: {error.msg}", path, error.lineno) from error
        if self.root.tag != root_tag:
            raise self.fault(self.root, f"the root is <{self.root.tag}>, not <{root_tag}>")

    def fault(self, element: Element, cause: str) -> InputError:
        return InputError(cause, self.path, element.sourceline)

    def warn(self, element: Element, cause: str) -> None:
        logger.warning("%s:%s: %s", self.path.name, element.sourceline, cause)

    def value(self, element: Element, name: str) -> str:
        if not (value := element.get(name, "").strip()):
            raise self.fault(element, f"<{element.tag}> has no {name}")
        return value

    def child(self, element: Element, path: str) -> Element:
        children = element.findall(path)
        if len(children) != 1:
            raise self.fault(element, f"<{element.tag}> needs one <{path}>, not {len(children)}")
        return children[0]


def other_attributes(element: Element, *used: str) -> tuple[Attribute, ...]:
    """The element's XML attributes that have no field of their own."""
    return tuple(Attribute(name, value) for name, value in element.items() if name not in used)


def numbered_arguments(roles_and_refs: Iterable[tuple[str, str]]) -> tuple[Argument, ...]:
    """Arguments with repeated roles numbered as in standoff: Victim, Victim2."""
    seen: Counter[str] = Counter()
    arguments = []
    for role, ref in roles_and_refs:
        seen[role] += 1
        arguments.append(Argument(role if seen[role] == 1 else f"{role}{seen[role]}", ref))
    return tuple(arguments)


def same_but_for_spacing(first: str, second: str) -> bool:
    return "".join(first.split()) == "".join(second.split())
