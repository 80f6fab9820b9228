"""The tree of a file whose format is built on XML."""

import re
from typing import Any

from lxml import etree

from compound_finder.core.errors import UnreadableFileError, cause_of

_STATES_ENCODING = re.compile(rb"\xef\xbb\xbf|\xff\xfe|\xfe\xff|<\?xml[^>]*encoding")


def parse_xml(data: bytes, encoding: str | None = None) -> Any:
    """The root. No other file is loaded, and `encoding` counts only where the file states none."""
    data = data.lstrip()
    if encoding and not _STATES_ENCODING.match(data):
        data = data.decode(encoding).encode()
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, huge_tree=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableFileError(f"broken XML: {' '.join(error.msg.split())}") from None
    except OSError as error:  # how some versions of lxml report bytes that do not fit the encoding
        raise UnreadableFileError(f"broken XML: {cause_of(error)}") from None


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
