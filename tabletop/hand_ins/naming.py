"""What the name of a file or a folder says of a person.

The lists of words only ever keep a name from being taken for a student's. They join nobody.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import takewhile

from tabletop.core.seating import as_read
from tabletop.files import course

_ABOUT_WORK = """
    and for in is it my of on the to with answer answers archive assignment assignments attempt
    backup bot bots chapter code complete completed copy corrected course coursework data desktop
    doc document documents done download downloads draft drive edited exam exercise exercises export
    exports extra file files final finished first fixed folder game games hand handed handin handins
    homework hw images inbox jupyter lab last late latest lecture lesson lessons main marked marking
    misc module mybot name new notebook notebooks notes old part practice problem project ps pset
    python quiz redo resubmission resubmissions resubmit resubmitted revised saved scratch second
    sheet solution solutions solved src stuff submission submissions submit submitted tabletop task
    temp test time todo try unit unnamed untitled updated upload uploads version week wk work
    worksheet fair fairness homes ballots baskets bluffs brawls elimination errands invention
    machine neighbour policies signals town worlds absent attachment attachments drop dropbox email
    emailed essay extension extensions here mine myhomework mynotebook mywork other others poker
    probability report resit retake school sent strategy theory this unknown unmarked unsorted
    copia copie kopia kopie kopio
"""
_ABOUT_GROUPS = """
    afternoon autumn block class classes classroom cohort evening fall form grade group groups
    morning period pupils room section semester session set spring students team term year
    monday tuesday wednesday thursday friday january february march july september october november
    december math maths science computing mr mrs ms miss dr prof mon tue wed thu fri
"""
WORK_WORDS = frozenset(_ABOUT_WORK.split())
USUAL_WORDS = WORK_WORDS | frozenset(_ABOUT_GROUPS.split())

_ENDINGS = re.compile(r"(\.(ipynb|py|txt|json|zip|pdf|html|docx?))+$", re.I)
_COPY = re.compile(r"\s*\((\d+)\)$|-copy(\d+)$| - (?:copy|コピー|副本|복사본|копия)$", re.I)
_DATE = re.compile(r"20\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
_WITH_DIGITS = re.compile(r"\D*\d{5,}\D*|[a-z._-]{3,}\d+|(?i:student|pupil)[ _-]?\d+")
"""A student's number or login, unlike 10B or CS101."""


def without_ending(name: str) -> str:
    return _ENDINGS.sub("", name)


def stem(name: str) -> str:
    """A file's name without its ending, or the `(1)` or `-Copy1` of a copy."""
    return _COPY.sub("", without_ending(name))


def copy_number(name: str) -> int:
    found = _COPY.search(without_ending(name))
    return int(found[1] or found[2] or 1) if found else 0


def are_downloads(names: Sequence[str]) -> bool:
    """Do two of these differ only as a browser makes them, such as `bot.py` and `bot (1).py`?"""
    return len({re.sub(r"\s*\(\d+\)", "", name) for name in names}) < len(set(names))


def shared_start(paths: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """The parts that all of these begin with."""
    shared = takewhile(lambda parts: len(set(parts)) == 1, zip(*paths, strict=False))
    return tuple(parts[0] for parts in shared)


def split(text: str) -> list[str]:
    """The words and the numbers of a text, as they are written."""
    kinds = ((letter, unicodedata.category(letter)[0]) for letter in text)
    return re.findall(r"\d+|[^\d ]+", "".join(it if kind in "LMN" else " " for it, kind in kinds))


def words(text: str) -> list[str]:
    """The words of a text, without their case or their accents."""
    return split(re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFD", as_read(text))))


def own_words(text: str) -> set[str]:
    """The words of a text that could be part of a name. A short number is not one."""
    return {it for it in words(text) if it not in USUAL_WORDS and (len(it) > 4 or not it.isdigit())}


def agree(one: str, other: str) -> bool:
    """Could two names be one person's, as "Aiko" and "Tanaka, Aiko" could?"""
    first, second = set(words(one)), set(words(other))
    return first <= second or second <= first


@cache
def _separator() -> re.Pattern[str]:
    lessons = (rf"(?:{n[:2]}[ _-])?{n[3:].replace('_', '[ _-]')}" for n in course.names())
    return re.compile("|".join([" [-–] ", *lessons]), re.I)


def phrases(name: str) -> list[str]:
    """The parts of a file's or a folder's name that say more than which work it is.

    >>> phrases("Aiko Tanaka - 13_is_it_fair (1).ipynb"), phrases("week 3 final")
    (['Aiko Tanaka'], [])
    """
    return [part for part in _parts(name) if any(not _is_slight(it) for it in own_words(part))]


def tags(name: str) -> tuple[str, ...]:
    """The parts of a name that are nobody's name, but may tell people apart.

    >>> tags("Period 1 - Sam - week 3 - 1041.ipynb")
    ('Period 1', '1041')
    """
    others = (part for part in _parts(name) if part not in phrases(name))
    return tuple(part for part in others if not is_about_work(part))


def is_about_work(text: str) -> bool:
    """Does this only say which work it is, as `week 1` and `13` do, and `Period 1` does not?"""
    if not (letters := {word for word in words(text) if not word.isdigit()}):
        return bool(re.fullmatch(r"\d?\d?|20\d\d[\d._-]*|\d\d?[._-]\d\d?([._-]\d+)?", text))
    return letters <= WORK_WORDS | {"v"} or not _parts(text)


def _parts(name: str) -> list[str]:
    """A name without its ending or a lesson's name, split at each dash between spaces."""
    return [it for part in _separator().split(stem(name)) if (it := part.strip(" _-"))]


def _is_slight(word: str) -> bool:
    return (len(word) == 1 and word.isascii()) or bool(_DATE.fullmatch(word))


def could_be_a_name(phrase: str) -> bool:
    has_digits = any(letter.isdigit() for letter in phrase)
    is_odd = has_digits and not _WITH_DIGITS.fullmatch(phrase)
    return not is_odd and USUAL_WORDS.isdisjoint(words(phrase))


def looks_like_a_name(phrase: str) -> bool:
    """Is it written as people write names: in letters, and not all small ones?"""
    return could_be_a_name(phrase) and not phrase.islower() and bool(re.fullmatch(r"\D+", phrase))


def name_of_folder(folder: str) -> str:
    """The person whom a folder or a zip may be named after, or nothing."""
    found = phrases(folder)
    is_a_copy = bool(copy_number(folder)) and found == [stem(folder)]  # perhaps a namesake's
    return found[0] if len(found) == 1 and could_be_a_name(found[0]) and not is_a_copy else ""


def name_in_file(file: str) -> str:
    """The name that stands beside a title, as in `Aiko - homework.py`, or nothing.

    A word by itself could as well be a title, and so could a small one after the lesson's name.
    """
    name = name_of_folder(file)
    is_set_off = re.search(rf"(^|_|[-–] ?){re.escape(name)}($|_| ?[-–])", stem(file))
    has_title = len(_separator().split(stem(file))) > 1 + len(tags(file))
    is_a_remark = name.isalpha() and name.islower() and not file.startswith(name)
    return name if is_set_off and has_title and not is_a_remark else ""
