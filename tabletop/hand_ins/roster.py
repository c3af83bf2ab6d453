"""A class list, as a gradebook or a spreadsheet saves it, and finding a name in it."""

import csv
import io
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tabletop.core.errors import shortened
from tabletop.files.text import WESTERN, decode_with_encoding, read_bytes
from tabletop.hand_ins import naming

MAX_STUDENTS = 5000
_HEADINGS = {
    "first": "firstname firstnames givenname forename first",
    "last": "lastname surname familyname last",
    "name": "fullname name names studentname pupilname displayname student students pupil pupils",
    "id": "identifier",
    "number": "sisuserid idnumber studentid orgdefinedid studentnumber studentno userid id number",
    "login": "sisloginid username login",
    "email": "emailaddress email studentemail",
    "section": "section class period group groups",
}
_NOT_A_STUDENT = re.compile(
    r"(points possible|points|date|class average|test student|total|\W*)", re.I
)


@dataclass(frozen=True, eq=False)
class Listed:
    """One student on a roster.

    Attributes:
        id: Canvas's own number for them, or the identifier on a Moodle grading worksheet.
        number: The school's number for them.
    """

    name: str
    id: str = ""
    number: str = ""
    login: str = ""
    email: str = ""
    section: str = ""

    @cached_property
    def words(self) -> list[str]:
        return naming.words(self.name)

    @cached_property
    def run_together(self) -> set[str]:
        """The name with no spaces, whichever part of it comes first: Canvas writes it so."""
        turns = range(len(self.words))
        return {"".join(self.words[turn:] + self.words[:turn]) for turn in turns}

    @cached_property
    def ids(self) -> set[str]:
        every = self.id, self.number, self.login, self.email, self.email.partition("@")[0]
        return {it.casefold() for it in every if it}


def named_by(phrase: str, roster: Sequence[Listed]) -> tuple[list[Listed], bool]:
    """The students whom a phrase could mean, and is that by an id or a whole name?"""
    words, text = naming.words(phrase), phrase.casefold()
    if found := [it for it in roster if any(_holds_id(text, each) for each in it.ids)]:
        return found, True
    # In "Mary-Ann Lee", the "Mary" says that it is not Ann Lee.
    has_one_case = phrase.islower() or phrase.isupper()
    parts = (it for it in naming.split(phrase) if it.istitle() or (has_one_case and it.isalpha()))
    marked = {word for part in parts for word in naming.own_words(part)}
    present, joined = set(words), "".join(words)
    whole = [
        it
        for it in roster
        if it.words[1:] and (marked <= set(it.words) <= present or joined in it.run_together)
    ]
    if whole:
        longest = max(len(it.words) for it in whole)
        return [it for it in whole if len(it.words) == longest], True
    own = naming.own_words(phrase)
    return [it for it in roster if text in it.ids or _is_part_of(own, it.words)], False


def _holds_id(text: str, id: str) -> bool:
    """Is this id in the text? One that could be a word, or a lesson's number, does not count."""
    is_distinct = len(id) > 4 and id in text and re.search(r"[\d@]", id)
    return bool(is_distinct and re.search(rf"(?<![^\W_]){re.escape(id)}(?![^\W_])", text))


def _is_part_of(words: set[str], name: list[str]) -> bool:
    initials = {word[0] for word in name if word not in words}
    return not words.isdisjoint(name) and words <= {*name, *initials}


def read_roster(path: str | os.PathLike[str]) -> tuple[list[Listed], bool]:
    """The students in a CSV file, and may their names be misspelt, as it is not Unicode?

    Raises ValueError, with the line and the cause.
    """
    try:
        text, encoding = decode_with_encoding(read_bytes(path))
        students = list(_students(text))
        if not students:
            raise ValueError("It lists nobody.")
    except (ValueError, csv.Error) as error:
        advice = "Save it as CSV, with a column headed Name, or First name and Last name."
        cause = str(error).rstrip(".")
        raise ValueError(f"The roster {path} cannot be used. {cause}. {advice}") from None
    return students, encoding == WESTERN


def _students(text: str) -> Iterator[Listed]:
    columns, width, rows = _table(text)
    if len(rows) > MAX_STUDENTS:
        raise ValueError(f"It has over {MAX_STUDENTS:,} rows.")
    seen: dict[tuple[str, str], Listed] = {}
    for line, row in rows:
        if any(row[width:]):
            raise ValueError(f"Line {line} has more cells than there are headings.")
        cells = {kind: row[at] for kind, at in columns.items() if at < len(row)}
        if not (student := _student(cells)) or _columns(row) == columns:
            continue
        ids = [(kind, it) for kind in ("id", "number", "login") if (it := getattr(student, kind))]
        # A short number is a place in a class's register, which the next class has too.
        ids = [(kind, it) for kind, it in ids if kind != "number" or len(it) > 3]
        if twin := next((seen[it] for it in ids if it in seen), None):
            if twin.name != student.name:
                raise ValueError(f"Line {line} gives {student.name} the id of {twin.name}.")
            continue
        seen |= dict.fromkeys(ids, student)
        yield student


def _student(cells: dict[str, str]) -> Listed | None:
    name, first, last = (cells.pop(kind, "") for kind in ("name", "first", "last"))
    if first and last:
        name = f"{first} {last}"
    elif name.count(",") == 1:
        name = " ".join(reversed(name.split(",")))
    elif not naming.agree(name, first or last) or not name:  # "Name" may head the first names
        name = f"{first} {name} {last}"
    # Brightspace writes #1234, and a spreadsheet may write '1234 or 1234.0.
    ids = {kind: re.sub(r"^[#']|(?<=\d)\.0$", "", cell) for kind, cell in cells.items()}
    name = shortened(name) or ids.get("login") or ids.get("email") or ids.get("number", "")
    return None if _NOT_A_STUDENT.fullmatch(name) else Listed(name, **ids)


def _table(text: str) -> tuple[dict[str, int], int, list[tuple[int, list[str]]]]:
    """Which column is which, how many there are, and the numbered rows under the headings."""
    lines = text.split("\n")
    headings = [
        (columns, len(row), number, separator)
        for number, line in enumerate(lines[:30], 1)  # a title may stand above them
        for separator in ",;\t|"
        for row in csv.reader([line], delimiter=separator, skipinitialspace=True)
        if (columns := _columns(row)).keys() - {"section"}
    ]
    if not headings:  # a bare list of names
        headings = [({"name": 0}, 1, 0, ",")]
        if re.search(r"[;\t]\S", text):
            raise ValueError("None of its headings is known.")
    columns, width, start, separator = max(headings, key=lambda it: len(it[0]))
    if start and width == 1:  # with one column, the comma in "Tanaka, Aiko" parts nothing
        separator = "\t" if "," in text and not re.search(r",$", text, re.M) else ","
    body = io.StringIO("\n".join(lines[start:]))
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True)
    return columns, width, [(start + reader.line_num, [*map(str.strip, row)]) for row in reader]


def _columns(row: Sequence[str]) -> dict[str, int]:
    headings = ["".join(naming.words(cell)) for cell in row]
    is_canvas = "sisloginid" in headings or headings[:3] == ["student", "id", "section"]
    if is_canvas:
        headings = ["identifier" if it == "id" else it for it in headings]
    return {
        kind: headings.index(found[0])
        for kind, known in _HEADINGS.items()
        if (found := [it for it in known.split() if it in headings])
    }
