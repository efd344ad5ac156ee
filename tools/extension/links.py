"""Link what the text names in plain words to its exact place, and list the reference's entries."""

import posixpath
import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from tools.extension.structure import bold_opening

EXERCISE_HEADING = re.compile(r"Exercise (\d+\.\d+)")
MENTION = re.compile(r"\b[Ee]xercises?\s\d+\.\d+(?:(?:,|,? and|,? or| to)\s\d+\.\d+|–\d+\.\d+)*")
EXERCISE = re.compile(r"((?:[Ee]xercises?\s)?(\d+\.\d+))")
QUOTED_SECTION = re.compile(r", “([^”]+)”")
NOT_PROSE = (
    nodes.reference,
    addnodes.pending_xref,
    nodes.title,
    nodes.literal,
    nodes.math,
    nodes.FixedTextElement,
)


def exercise_label(number: str) -> str:
    return f"exercise-{number.replace('.', '-')}"


def label_exercises(app: Sphinx, doctree: nodes.document) -> None:
    """Give each exercise an address that outlasts a change of its title."""
    for section in doctree.findall(nodes.section):
        if heading := EXERCISE_HEADING.match(section[0].astext()):
            label = exercise_label(heading[1])
            section["ids"].append(label)
            labels = app.env.get_domain("std").data["anonlabels"]
            labels[label] = app.env.docname, label


def is_prose(node: nodes.Node) -> bool:
    return node.parent is None or (not isinstance(node, NOT_PROSE) and is_prose(node.parent))


def link_exercises(app: Sphinx, doctree: nodes.document) -> None:
    """Link "Exercise 3.6" and "Exercises 4.4 and 4.5". Sphinx warns if there is no such one."""
    for text in [text for text in doctree.findall(nodes.Text) if MENTION.search(text)]:
        if not is_prose(text):
            continue
        pieces: list[nodes.Node] = []
        done = 0
        for mention in MENTION.finditer(text):
            for name in EXERCISE.finditer(text, *mention.span()):
                link = addnodes.pending_xref(
                    "",
                    nodes.inline(text=name[1]),
                    refdoc=app.env.docname,
                    refdomain="std",
                    reftype="ref",
                    reftarget=exercise_label(name[2]),
                    refexplicit=True,
                    refwarn=True,
                )
                pieces += [nodes.Text(text[done : name.start()]), link]
                done = name.end()
        text.parent.replace(text, [*pieces, nodes.Text(text[done:])])


def label_glossary(app: Sphinx, doctree: nodes.document) -> None:
    for section in doctree.findall(nodes.section):
        if section[0].astext() == "Glossary":
            for entry in filter(bold_opening, section.findall(nodes.paragraph)):
                entry["ids"].append(nodes.make_id(f"term {bold_opening(entry)}"))
                entry["classes"].append("glossary-entry")


def list_entries(app: Sphinx, doctree: nodes.document) -> None:
    """Open a page of functions and classes with their names, section by section."""
    listing = nodes.bullet_list(classes=["entries"])
    sections = [s for s in doctree.findall(nodes.section) if isinstance(s.parent, nodes.section)]
    for section in sections:
        signatures = [entry[0] for entry in section.children if isinstance(entry, addnodes.desc)]
        line = nodes.paragraph("", "", nodes.strong(text=f"{section[0].astext()}:"))
        for signature in (each for each in signatures if each["ids"]):
            name = nodes.literal(text=signature["fullname"])
            line += [nodes.Text(" "), nodes.reference("", "", name, refid=signature["ids"][0])]
        if len(line) > 1:
            listing += nodes.list_item("", line)
    if listing.children:
        sections[0].parent.insert(sections[0].parent.index(sections[0]), listing)


def aim_at_sections(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """A link to a chapter that is followed by “A section”, or by an exercise, opens there."""
    for link in doctree.findall(nodes.reference):
        url = link.get("refuri", "").removesuffix("#")
        target = posixpath.join(posixpath.dirname(page), url.removesuffix(".html"))
        after = link.next_node(descend=False, siblings=True)
        if target not in app.env.tocs or not isinstance(after, nodes.Text):
            continue
        if quoted := QUOTED_SECTION.match(after):
            headings = app.env.tocs[target].findall(nodes.reference)
            anchors = {heading.astext(): heading["anchorname"] for heading in headings}
            link["refuri"] = url + anchors.get(quoted[1], "")
        elif after == ", ":
            then = after.next_node(descend=False, siblings=True)
            if isinstance(then, nodes.reference) and then.get("refuri", "").startswith(f"{url}#"):
                link["refuri"] = then["refuri"]


def setup(app: Sphinx) -> None:
    for step in (label_exercises, link_exercises, label_glossary, list_entries):
        app.connect("doctree-read", step, priority=600)
    app.connect("doctree-resolved", aim_at_sections)
