"""Building XML, and the HTML inside it, for either site."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from slotwidget.common.markup import NOT_IN_XML


def add(parent: Element, path: str, text: str | None = None, **attributes: str) -> Element:
    """Add nested elements, such as 'name/text'. The innermost gets the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def xml_bytes(root: Element) -> bytes:
    indent(root)
    text = NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def with_ruled_tables(html: str) -> str:
    """HTML whose tables can be read on a site that gives them no style, and allows us none."""
    return html.replace("<table", '<table border="1" cellpadding="5"')
