"""Reads a JSON list of texts, and prints what docutils makes of each."""

import io
import json
import re
import sys

from docutils import nodes
from docutils.core import publish_doctree
from docutils.parsers.rst import Directive, directives, roles


def address(text):
    return re.sub(r"\s+", " ", re.sub(r"^.*<(.*)>$", r"\1", text, flags=re.S))


def page_role(name, rawtext, text, *_):
    prefix = "ref:" if name == "ref" else ""
    target = address(text).lower() if prefix else address(text)
    return [nodes.reference(rawtext, text, refuri=prefix + target)], []


class TocTree(Directive):
    has_content = True
    option_spec = dict.fromkeys(["maxdepth", "caption", "hidden", "glob", "titlesonly"], directives.unchanged)

    def run(self):
        links = [] if "glob" in self.options else [nodes.reference("", line, refuri=address(line)) for line in self.content if line]
        return [nodes.paragraph("", "", *links)]


# Sphinx adds these.
roles.register_local_role("doc", page_role)
roles.register_local_role("ref", page_role)
directives.register_directive("toctree", TocTree)


def is_shown(node):
    """Leaves out what docutils adds itself, and what it does not print."""
    unshown = (nodes.system_message, nodes.comment, nodes.substitution_definition, nodes.problematic, nodes.generated, nodes.raw)
    return node is None or (not isinstance(node, unshown) and "contents" not in getattr(node, "attributes", {}).get("classes", []) and is_shown(node.parent))


def outline(text):
    warnings = io.StringIO()
    settings = {"warning_stream": warnings, "halt_level": 5, "doctitle_xform": False, "file_insertion_enabled": False, "syntax_highlight": "none"}
    tree = publish_doctree(text, settings_overrides=settings)

    def depth(node):
        return 0 if node is None else isinstance(node, nodes.section) + depth(node.parent)

    sections = [node for node in tree.findall(nodes.section) if "system-messages" not in node["classes"]]
    return {
        "headings": [[depth(node), node[0].astext()] for node in sections],
        "links": [node["refuri"] for node in tree.findall(nodes.reference) if "refuri" in node],
        "words": [node.astext() for node in tree.findall(nodes.Text) if is_shown(node)],
        "warnings": re.findall(r"\((?:WARNING|ERROR|SEVERE)/\d\) (.*)", warnings.getvalue()),
    }


print(json.dumps([outline(text) for text in json.load(sys.stdin)]))
