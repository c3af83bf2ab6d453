"""The teacher's page of marks, and each student's. A page is one file that fetches nothing."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from tabletop.core.markup import Content, Html, tag
from tabletop.core.seats import counted, listing
from tabletop.marking.marks import Details, Guess, Mark, Marks

HIDDEN = "It fails a test. If the check in your notebook passes it, that test is a hidden one."
MAX_MISTAKES = 3
WORDS = {
    "right": "✓ right",
    "wrong": "✗ wrong",
    "raised": "✗ an error",
    "endless": "✗ too slow",
    "untried": "not tried",
    "missing": "missing",
    "by hand": "marked by hand",
}
_STUCK = "wrong", "raised", "endless"
_PLACE = re.compile(r",? (at line \d+|in \S.*code cell \d+).*")
_STYLED = re.compile(r"`(?P<code>[^`]*)`|\*\*(?P<b>\S.*?)\*\*|(?<![\w*])\*(?P<i>\w[^*`]*)\*")
_CSS = """
body { max-width: 62rem; margin: 1rem auto; padding: 0 1rem; font: 17px/1.35 system-ui, sans-serif;
  color: #3b2a20; overflow-wrap: anywhere }
h1, h2 { font-family: Georgia, serif }
h2 { margin-top: 1.6em; border-bottom: 2px solid #cdb68c }
h4 { margin-bottom: 0.2em }
table { border-collapse: collapse }
th, td { padding: 0.15em 0.8em; border: 1px solid #cdb68c; text-align: left }
tbody th { font-weight: 400 }
ul { margin-top: 0.2em }
li { margin-bottom: 0.3em }
code { background: #f2e4c6 }
img { display: block; max-width: 100%; max-height: 24rem; margin: 0.4em 0 }
h3 span { padding: 0.1em 0.5em; margin-right: 0.4em; white-space: nowrap }
.bar { display: inline-block; height: 0.8em; margin-right: 0.5em; background: #8a7660 }
.right .bar { background: #2e7d46 }
.right { background: #d9efd9 } .wrong, .raised, .endless { background: #fbdcc8 }
.untried, .missing, small { color: #6b5544 }
"""


def teachers_page(marks: Marks) -> str:
    lessons = sorted({each.lesson for each in marks if each.exercise})
    unmarked = [
        tag("li", tag("b", it.student), ": ", it.message) for it in marks if not it.exercise
    ]
    notes = [tag("li", note) for note in marks.notes]
    files = [tag("li", tag("code", path), ": ", fate) for path, fate in marks.files.items()]
    return _page(
        marks.table().title,
        notes and (tag("h2", "To look into"), tag("ul", notes)),
        unmarked and (tag("h2", "Not marked"), tag("ul", unmarked)),
        [_lesson(lesson, marks) for lesson in lessons],
        tag("h2", "Files"),
        tag(
            "details",
            tag("summary", f"What became of {counted(len(files), 'file')}"),
            tag("ul", files),
        ),
    )


def students_page(student: str, own: Sequence[Mark], marks: Marks) -> str:
    """One student's feedback. It tells nothing of anybody else."""
    body: list[Content] = [tag("p", each.message) for each in own if not each.exercise]
    for lesson in sorted({each.lesson for each in own if each.exercise}):
        its = [each for each in own if each.lesson == lesson and each.exercise]
        body.append(tag("h2", f"{_title(lesson)}: {_score(its)}"))
        for each in its:
            status = tag("span", WORDS[each.status], cls=each.status)
            body.append(tag("h3", status, each.exercise))
            if marks.details.get(each, Details()).is_secret:
                body.append(tag("p", HIDDEN))
            else:
                body += [tag("p", _styled(each.message)), _image(each, marks)]
        guesses = [it for it in marks.guesses if (it.student, it.lesson) == (student, lesson)]
        if guesses:
            body += [
                tag("h3", "Your guesses, which are not marked"),
                tag("ul", (_guess(it, marks) for it in guesses)),
            ]
    return _page(f"Feedback for {student}", body)


def _page(title: str, *body: Content) -> str:
    head = (
        Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width">'),
        tag("title", title),
        tag("style", Html(_CSS)),
    )
    whole = tag("html", tag("head", head), tag("body", tag("h1", title), body), lang="en")
    return "<!doctype html>\n" + whole.text


def _title(lesson: str) -> str:
    return lesson.replace("_", " ")


def _lesson(name: str, marks: Marks) -> Content:
    by_student: dict[str, list[Mark]] = defaultdict(list)
    by_exercise: dict[str, list[Mark]] = defaultdict(list)
    for each in marks:
        if each.lesson == name and each.exercise:
            by_student[each.student].append(each)
            by_exercise[each.exercise].append(each)
    rows = [
        tag("tr", tag("th", student, scope="row"), [_cell(each, marks) for each in its])
        for student, its in sorted(by_student.items(), key=lambda pair: _rights(pair[1]))
    ]
    columns = [
        tag("th", exercise, tag("br"), tag("small", _score(its)))
        for exercise, its in by_exercise.items()
    ]
    absent = sorted(marks.by_student().keys() - by_student.keys())
    mistakes = [_mistakes(title, its, marks) for title, its in by_exercise.items() if _stuck(its)]
    guesses = [each for each in marks.guesses if each.lesson == name]
    return [
        tag("h2", _title(name)),
        tag("h3", "Who is stuck where"),
        tag("table", tag("thead", tag("tr", tag("th", "Student"), columns)), tag("tbody", rows)),
        tag("p", f"No marks in this lesson: {listing(absent)}.") if absent else None,
        tag("h3", "The commonest wrong answers"),
        mistakes or tag("p", "None."),
        tag("h3", "What the class predicted"),
        _predictions(name, guesses, marks) or tag("p", "No notebook had kept a guess."),
    ]


def _cell(mark: Mark, marks: Marks) -> Html:
    remark = marks.details.get(mark, Details()).remark
    flag = (tag("br"), tag("small", f"⚑ {remark}")) if remark else None
    return tag("td", WORDS[mark.status], flag, cls=mark.status, title=plain(mark.message))


def _rights(marks: Sequence[Mark]) -> int:
    return sum(each.status == "right" for each in marks)


def _score(marks: Sequence[Mark]) -> str:
    judged = sum(each.status != "by hand" for each in marks)
    return f"{_rights(marks)} of {judged} right" if judged else WORDS["by hand"]


def _stuck(marks: Sequence[Mark]) -> list[Mark]:
    return [each for each in marks if each.status in _STUCK]


def _mistakes(exercise: str, answers: Sequence[Mark], marks: Marks) -> Content:
    """An exercise's commonest wrong answers. Errors of one kind count together."""
    kinds = defaultdict(list)
    for each in _stuck(answers):
        kinds[_PLACE.sub(".", each.message)].append(each)
    common = sorted(kinds.items(), key=lambda pair: -len(pair[1]))
    items = [
        tag(
            "li",
            [tag("b", f"{len(its)}× "), _styled(message), " "],
            tag("small", listing(each.student for each in its)),
            _image(its[0], marks),
        )
        for message, its in common[:MAX_MISTAKES]
    ]
    rest = sum(len(its) for _, its in common[MAX_MISTAKES:])
    more = tag("li", f"{rest} more: point at a mark above, or see the CSV.") if rest else None
    return tag("h4", exercise), tag("ul", items, more)


def _image(mark: Mark, marks: Marks) -> Html | None:
    picture = marks.details.get(mark, Details()).picture
    return tag("img", src=picture.file.read_text("utf-8"), alt=picture.alt) if picture else None


def _styled(text: str) -> Content:
    """A text with its code, bold and italics. A student's text must not become a link."""
    parts: list[Content] = []
    end = 0
    for found in _STYLED.finditer(text):
        kind = found.lastgroup or "code"
        inner = found[kind] if kind == "code" else _styled(found[kind])
        parts += [text[end : found.start()], tag(kind, inner)]
        end = found.end()
    return [*parts, text[end:]]


def plain(text: str) -> str:
    """A check's message without the stars of its bold and italics."""
    return _STYLED.sub(lambda found: found["b"] or found["i"] or found[0], text)


def _guess(guess: Guess, marks: Marks) -> Html:
    choices = marks.choices_of(guess.lesson, guess.question)
    right = [it for it, is_right in choices.items() if is_right]
    verdict = "".join(": yes" if it == guess.guess else f". The answer: {it}" for it in right)
    return tag(
        "li", _styled(guess.question), " ", tag("b", _styled(f"You said {guess.guess}{verdict}."))
    )


def _predictions(lesson: str, guesses: Sequence[Guess], marks: Marks) -> list[Content]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for each in guesses:
        counts[each.question][each.guess] += 1
    tables: list[Content] = []
    for question, its in counts.items():
        choices, rows = marks.choices_of(lesson, question), []
        for choice in {**choices, **its}:
            bar = tag("span", cls="bar", style=f"width:{12 * its[choice] / its.total():.1f}em")
            is_right = choices.get(choice, False)
            heading = tag("th", _styled(choice), " ✓ the answer" if is_right else "", scope="row")
            rows.append(tag("tr", heading, tag("td", bar, its[choice]), cls=is_right and "right"))
        tables += [tag("p", _styled(question)), tag("table", rows)]
    return tables
