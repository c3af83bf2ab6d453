"""Whose file is whose, in a class's work as the hand-in systems export it."""

import io
import itertools
import json
import random
import zipfile

import pytest

from tabletop.files import course
from tabletop.hand_ins import unpacking
from tabletop.hand_ins.exports import Export
from tabletop.hand_ins.roster import read_roster
from tabletop.lessons.building import copies

BOT = "def my_bot(view, rng):\n    return view.moves[0]\n"
BOOK = json.dumps({"cells": [{"cell_type": "code", "source": BOT}]})
LESSON = "14_write_a_bot"


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def typed(name):
    """A notebook with this name typed into it."""
    cell = {
        "cell_type": "markdown",
        "source": f"**Your name:** {name}",
        "metadata": {"tags": ["name"]},
    }
    return json.dumps({"cells": [cell, {"cell_type": "code", "source": BOT}]})


def exported(folder, files, roster=None):
    """`files` has names, or names with contents."""
    if not isinstance(files, dict):
        files = {name: BOT if ".py" in name.lower() else BOOK for name in files}
    (folder / "export.zip").write_bytes(zipped(files))
    if roster:
        (folder / "class.csv").write_text(roster, encoding="utf-8")
    return Export(folder / "export.zip", folder / "class.csv" if roster else None)


def latest(export):
    return {student.works[0].path: student.name for student in export.students if student.works}


BOOK_NAME = f"{LESSON}.ipynb"
CLASSES = {
    "Moodle": {
        f"Aiko Tanaka_11_assignsubmission_file/{BOOK_NAME}": "Aiko Tanaka",
        "Ben O'Neil_12_assignsubmission_file_/work/bot.PY": "Ben O'Neil",
        f"田中 ミケ_13_assignsubmission_file_{LESSON}.IPYNB": "田中 ミケ",
        "Sam Lee_14_assignsubmission_file/a.py": "Sam Lee (14)",
        "Sam Lee_15_assignsubmission_file/a.py": "Sam Lee (15)",
        "Default group_assignsubmission_file/a.py": "Default group",
    },
    "Canvas": {
        f"tanakaaiko_LATE_123456_7890999_{LESSON}-1.ipynb": "tanakaaiko",
        f"tanakaaiko_123456_7890001_{BOOK_NAME}": None,
        f"oneilben_7_555_{LESSON}.ipynb.txt": "oneilben",
        f"शर्माअमित_8_556_{BOOK_NAME}": "शर्माअमित",
        f"LATE_anon_x7Kp2_557_{BOOK_NAME}": "anon x7Kp2",
        f"anon_12345_558_{BOOK_NAME}": "anon 12345",
    },
    "not Canvas": {
        "maths_13_2026_aiko.py": "maths_13_2026_aiko",
        "maths_13_2026_ben.py": "maths_13_2026_ben",
    },
    "Blackboard": {
        "Week_3_j_smith_attempt_2026-10-02-09-15-00_a.py": "j_smith",
        "Week_3_j_smith_attempt_2026-10-01-19-15-00_z.py": None,
        "Week_3_a_smith_attempt_2026-10-01-09-15-00_a.py": "a_smith",
        "Week_3_2041234_attempt_2026-10-01-09-15-00_13_145_a.py": "2041234",
    },
    "Brightspace": {
        "397063-2557369 - Aiko Tanaka - Oct 1, 2026 1202 AM/bot.py": "Aiko Tanaka",
        "397063-2557369 - Aiko Tanaka - Sep 30, 2026 926 PM/bot.py": None,
        "397064-2557369 - Ben Roth-Lee - 24 September, 2026 1002 AM - bot.py": "Ben Roth-Lee",
        "397064-2557369 - Ben Roth-Lee - 24 September, 2026 959 AM - bot.py": None,
    },
    "Teams": {
        "Student Work/Submitted files/Aiko Tanaka/Bots/Version 10/bot.py": "Aiko Tanaka",
        "Student Work/Submitted files/Aiko Tanaka/Bots/Version 9/bot.py": None,
        "Student Work/Working files/Aiko Tanaka/Bots/bot.py": None,
        "Student Work/Submitted files/Ben/Zebras/Version 1/bot.py": "Ben",
    },
    "Drive": {
        f"Bots/Aiko Tanaka - {BOOK_NAME}": None,
        f"Bots/aiko tanaka - {LESSON}(1).ipynb": "aiko tanaka",
        f"Bots/{LESSON} - Ben.ipynb": "Ben",
        "Bots/Chen - Homework.ipynb": "Chen",
        "Bots/Dara - fairness.json": "Dara",
        "Bots/Eli - Zebra.ipynb": "Eli - Zebra",
        f"Bots/{BOOK_NAME}": LESSON,
        f"Bots/{LESSON}(1).ipynb": f"{LESSON}(1)",
    },
    "folders": {
        f"Year 11/Period 1/Aiko/week 1/{BOOK_NAME}": "Aiko",
        f"Year 11/Period 1/Ben/tabletop-lessons/{BOOK_NAME}": "Ben",
        "Year 11/Period 1/Sam/bot.py": "Period 1/Sam",
        "Year 11/Period 2/Sam/bot.py": "Period 2/Sam",
        "Year 11/Period 2/Dara/v1/bot.py": None,
        "Year 11/Period 2/Dara/v2/bot.py": "Dara",
        "Year 11/Late/Eli - bot.py": "Eli",
        "Year 11/Late/bot.py": "Late/bot",
        "Year 11/Late/bot (1).py": "Late/bot (1)",
        "Year 11/Hawks/Femi/bot.py": "Hawks/Femi",
        "Year 11/Hawks/Gus.py": "Hawks/Gus",
        "Year 11/10B/bot.py": "10B/bot",
    },
    "by hand": {"ada.py": "ada", "Ada (2).py": "Ada (2)", f"Ben_{BOOK_NAME}": "Ben"},
    "one name twice": {"bot.ipynb": "bot.ipynb", "bot.py": "bot.py"},
    "one folder": {"Hawks/bot.py": "Hawks/bot", "Hawks/bot (1).py": "Hawks/bot (1)"},
    "copies": {"Aiko/bot.py": None, "Aiko/bot (1).py": "Aiko", "Ben/bot.py": "Ben"},
    "one student": {"Aiko/homework.py": "Aiko"},
}


@pytest.mark.parametrize("packed", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("files", CLASSES.values(), ids=CLASSES)
def test_each_students_latest_is_found_under_their_name(tmp_path, files, packed):
    litter = {"__MACOSX/x/._bot.py": "\0", ".DS_Store": "", "THUMBS.DB": ""}
    contents = {name: BOT if ".py" in name.lower() else BOOK for name in files} | litter
    if packed:
        found = exported(tmp_path, contents)
    else:
        for name, content in contents.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content, encoding="utf-8")
        found = Export(tmp_path)
    assert latest(found) == {path: name for path, name in files.items() if name}
    assert len(found.fates) == len(contents)


def test_blackboards_receipt_gives_the_name_and_the_login(tmp_path):
    start = "Week_3_j_smith_attempt_2026-10-02-09-15-00"
    files = {f"{start}_a.py": BOT, f"{start}.txt": "Name: Jo Smith (j_smith)\r\nAssignment: Week 3"}
    [student] = exported(tmp_path, files).students
    assert (student.name, student.ids.login) == ("Jo Smith", "j_smith")


def test_a_file_that_does_not_fit_canvas_is_named(tmp_path):
    export = exported(tmp_path, ["aiko_1_100_a.py", "aiko_1_101_a.py", "bot.py"])
    assert len(export.students) == 3 and "but for bot.py" in export.notes[0]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (copies.NAME, ""),
        (copies.NAME + " Aiko Tanaka", "Aiko Tanaka"),
        (copies.NAME + "\n\nAiko", "Aiko"),
        ("**Your name:** *Zoë O'Neil*", "Zoë O'Neil"),
        ("**Your name: 田中 ミケ**", "田中 ミケ"),
        ("**Your name:** *double-Aiko*", "double-Aiko"),
        ("Aiko", "Aiko"),
        ("**Your name:** ???", ""),
    ],
)
def test_a_name_is_read_however_it_was_typed(text, name):
    assert course.name_in(text, is_the_name_cell=True) == name


def test_a_typed_name_joins_files_but_never_against_other_evidence(tmp_path):
    files = {
        "week 1/upload.ipynb": "Aiko Tanaka",
        "week 2/Aiko/bot.ipynb": "aiko  tanaka",
        "Period 1/a.ipynb": "Sam",
        "Period 2/b.ipynb": "Sam",
        "Ben/bot.ipynb": "Ben",
        "Chen/bot.ipynb": "Ben",
        "Hawks/bot.ipynb": "Dara",
        "Hawks/bot (1).ipynb": "Eli",
        "Team A_4_assignsubmission_file/a.ipynb": "Femi",
        "Team A_4_assignsubmission_file/b.ipynb": "Gus",
        "Hana_5_assignsubmission_file/a.ipynb": "Gus",
    }
    export = exported(tmp_path, {path: typed(name) for path, name in files.items()})
    assert {it.name: len(it.works) for it in export.students} == {"Aiko Tanaka": 2} | dict.fromkeys(
        [
            "Period 1/Sam",
            "Period 2/Sam",
            "Ben",
            "Chen/bot (Ben)",
            "Dara",
            "Eli",
            "Femi",
            "Gus",
            "Hana",
        ],
        1,
    )
    notes = " ".join(export.notes)
    assert all(it in notes for it in ("are: Chen/bot (Ben).", "are: Hana.", "Period 1/Sam and"))


ROSTERS = {
    "Canvas": "Student,ID,SIS User ID,SIS Login ID,Section,Essay (9)\n,,,,,Manual Posting\n"
    '    Points Possible,,,,,10\n"Tanaka, Aiko",41,007,aiko,A,\n"Roth, Zoë",42,008,zr,A,EX\n'
    '"Student, Test",43,,f00,A,\n',
    "Moodle": '"First name",Surname,"ID number",Institution,"Email address"\n'
    "Aiko,Tanaka,007,,a@s.example\nZoë,Roth,008,,z@s.example\n",
    "Blackboard": '"Last Name"\t"First Name"\t"Username"\t"Student ID"\n'
    '"Tanaka"\t"Aiko"\t"at"\t"007"\n"Roth"\t"Zoë"\t"zr"\t"008"\n',
    "Brightspace": "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n"
    "#007,Tanaka,Aiko,#\n#008,Roth,Zoë,#\n",
    "a spreadsheet": "sep=;\nClass 10B, autumn;;\n;;\nNo.;Name ;Student number\n"
    "1;Aiko  Tanaka;007\n;;\n2;Zoë Roth;008\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ROSTERS.values(), ids=ROSTERS)
def test_a_roster_is_read_as_it_is_really_saved(tmp_path, text, encoding):
    (tmp_path / "class.csv").write_text(text, encoding=encoding, newline="\r\n")
    found, may_be_misspelt = read_roster(tmp_path / "class.csv")
    assert [(it.name, it.number) for it in found] == [("Aiko Tanaka", "007"), ("Zoë Roth", "008")]
    assert may_be_misspelt == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "lists nobody"),
        ("Nom;Classe\nAiko;A", "headings"),
        ("Name,ID\nTanaka, Aiko,1", "Line 2 has more cells"),
        ("Name,ID\nAiko,2.03E+07\nBen,2.03E+07", "Line 3 gives Ben the id of Aiko"),
        ('Name,ID\n"Aiko,1\nBen,2', "end of data"),
    ],
)
def test_a_bad_roster_is_refused_with_the_cause(tmp_path, text, words):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=words):
        read_roster(tmp_path / "class.csv")


@pytest.mark.parametrize(
    ("files", "roster", "rows"),
    [
        (["Period 1 - Sam - bot.py", "Period 2 - Sam - bot.py"], "", 2),
        (
            ["Sam - 10A - bot.py", "Sam - 10B - bot.py", "Sam - K - bot.py", "Sam - L - bot.py"],
            "",
            4,
        ),
        (["1041 - Sam Lee.py", "1042 - Sam Lee.py"], "", 2),
        (["Hawks/1041/bot.py", "Hawks/1042/bot.py", "Owls/1043/bot.py"], "", 3),
        ([f"Copia de {BOOK_NAME}", f"Copia de {LESSON} (1).ipynb"], "", 2),
        ([f"{LESSON} のコピー.ipynb", f"{LESSON} のコピー (1).ipynb"], "", 2),
        (["cs101_13_20451_aiko.py", "cs101_13_20452_ben.py"], "", 2),
        (["Aiko - 07.py", "Aiko - week 2 - 2026-10-01.py", "Aiko/13.py"], "", 1),
        (["mary_ann_lee.py", "ann_lee.py"], "Name\nAnn Lee", 2),
        (["P1/Sam Lee - bot.py", "P2/Sam Lee - bot.py"], "Name,Section\nSam Lee,P1", 2),
        (["Sam.py", "Aiko.py"], "Class,Number,Name\n1A,1,Sam Lee\n1B,1,Aiko Tanaka", 2),
        ({"a.ipynb": typed("Tanaka, Aiko"), "b.ipynb": typed("Aiko Tanaka")}, "", 1),
        ({f"Rob_1_assignsubmission_file/{it}.ipynb": typed(it) for it in ("Bob", "Bert")}, "", 1),
    ],
)
def test_whatever_could_part_two_people_does_and_nothing_else(tmp_path, files, roster, rows):
    assert len(exported(tmp_path, files, roster).students) == rows


def test_a_script_is_a_helper_only_to_the_files_beside_it(tmp_path):
    files = {"Aiko/bot.py": BOT, "Chen/bot.py": BOT, "Chen/test.py": "from bot import my_bot"}
    fates = exported(tmp_path, files).fates
    assert [path for path, fate in fates.items() if fate == "a helper"] == ["Chen/bot.py"]


def test_a_roster_joins_what_it_knows_and_names_the_rest(tmp_path):
    roster = (
        "Name,Student ID,Class\nAiko Tanaka,20260017,\nSam Lee,20260018,Period 1\n"
        "Sam Lee,20260019,Period 2\nAnn Lee,20260020,\nJosé Ruiz,20260021,\nBo Chen,20260022,\n"
    )
    files = {
        "Aiko.py": "Aiko Tanaka",
        "Late/Tanaka, Aiko - Zebra.py": None,
        "hw_20260017_zebra.py": None,
        "Period 1/Sam Lee/bot.py": "Sam Lee (20260018)",
        "Period 2/Sam/bot.py": "Sam Lee (20260019)",
        "Sam Lee.py": "Sam Lee.py",
        "Mary-Ann Lee.py": "Mary-Ann Lee",
        "week 1/Jose Ruiz_7_assignsubmission_file/a.py": "José Ruiz",
        "week 2/Jose Ruiz_9_assignsubmission_file/a.py": None,
        "Bo Chen_1_assignsubmission_file/a.py": "Bo Chen (1)",
        "Bo Chen_2_assignsubmission_file/a.py": "Bo Chen (2)",
    }
    export = exported(tmp_path, list(files), roster)
    rows = {it.name: {work.path for work in it.works} for it in export.students}
    assert all(path in rows[name] for path, name in files.items() if name)
    assert [len(rows[it]) for it in ("Aiko Tanaka", "José Ruiz", "Ann Lee")] == [3, 2, 0]
    notes = " ".join(export.notes)
    assert all(it in notes for it in ("are: Sam Lee.py.", "are: Mary-Ann Lee.", "Bo Chen (1) and"))


FIRST = ["Aiko", "Sam", "Sam", "Ann", "Łukasz", "May", "ミケ", "Mary-Ann"]
LAST = ["Lee", "Lee", "Tanaka", "O'Neil", "Hall", "de la Cruz"]
TITLES = [LESSON, "homework", "fairness", "Untitled", "my zebra", "Zebra", "week 2", "bot final"]
LAYOUTS = [
    "{name}_{id}_assignsubmission_file/{title}{copy}",
    "{canvas}_{id}_{upload}_{title}",
    "Week_3_u_{id}_attempt_2026-10-0{n}-09-15-00_{title}",
    "{id}-255 - {name} - Sep {n}, 2026 926 PM/{title}",
    "{group}/Submitted files/{name}/Zebras/Version {n}/{title}",
    "{group}/{name}/week {n}/{title}",
    "{group}/{name} - {title}{copy}",
    "{group}/{title} - {name}{copy}",
    "{group}/{first}/{title}{copy}",
    "{group}/{name}{copy}",
    "Period {period}/{title} ({upload})",
    "Late/{title} ({upload})",
]


@pytest.mark.parametrize("seed", range(150))
def test_two_people_never_share_a_row_and_no_file_is_lost(tmp_path, seed):
    """Namesakes are in different classes. Some type their names, and some exports have a roster."""
    rng, files, whose, roster = random.Random(seed), {}, {}, ["Name,Class"]
    layouts, uploads = rng.sample(LAYOUTS, rng.choice([1, 1, 3])), itertools.count(1000)
    people = [(group, first) for group in range(3) for first in rng.sample(sorted({*FIRST}), 3)]
    groups = rng.choice([["Period 0", "Period 1", "Period 2"], ["Hawks", "Owls", "10B"]])
    for id, (period, first) in enumerate(people, 100):
        name, layout = f"{first} {rng.choice(LAST)}", rng.choice(layouts)
        roster.append(f"{name},{groups[period]}")
        canvas = "".join(filter(str.isalpha, name.lower()))
        for n in range(1, rng.randint(2, 4)):
            values = {"name": name, "first": first, "id": id, "n": n, "canvas": canvas}
            values |= {"group": groups[period], "period": period, "upload": next(uploads)}
            path = layout.format(title=rng.choice(TITLES), copy=f" ({n})", **values) + ".ipynb"
            # Namesakes who typed one name into nameless files in one folder cannot be told apart.
            is_typed = rng.random() < 0.5 and not path.startswith("Late")
            files[path], whose[path] = typed(name) if is_typed else BOOK, id
    export = exported(tmp_path, files, "\n".join(roster) if seed % 3 == 0 else None)
    rows = [[work.path for work in student.works] for student in export.students]
    assert sorted(itertools.chain(*rows)) == sorted(files)
    assert [row for row in rows if len({whose[path] for path in row}) > 1] == []
    assert len({student.name for student in export.students}) == len(rows)
    assert all(it.has_name or it.name in " ".join(export.notes) for it in export.students)
    if layouts[0] in LAYOUTS[:5] and len(layouts) == 1:
        assert len([row for row in rows if row]) == len(people)


def test_zips_within_zips_are_opened_and_a_bad_one_costs_only_its_student(tmp_path):
    inside = {
        "Aiko.zip": zipped({"work/bot.py": "import taste", "work/taste.py": "", "essay.pdf": ""}),
        "Ben.ZIP": zipped({"../bot.py": BOT}),
        "Chen.zip": b"PK\x03\x04 torn",
        "Dara.zip": zipped(
            {"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"bot.py": BOT})})})}
        ),
    }
    (tmp_path / "export.zip").write_bytes(zipped(inside))
    export = Export(tmp_path / "export.zip")
    assert [student.name for student in export.students] == ["Aiko", "Ben", "Chen", "Dara"]
    problems = [student.works[0].problem for student in export.students]
    for problem, words in zip(problems, ["", "leads outside", "not a zip", "deep"], strict=True):
        assert words in problem and bool(words) == bool(problem)
    assert export.fates["Aiko.zip/work/taste.py"] == "a helper"


@pytest.mark.parametrize(
    ("name", "encoding"), [("Zoë", "utf-8"), ("山田花子", "utf-8"), ("山田はなこ", "cp932")]
)
def test_names_that_a_zip_does_not_declare_are_read(tmp_path, name, encoding):
    raw = name.encode(encoding)
    data = zipped({f"{'Q' * len(raw)}.py": BOT}).replace(b"Q" * len(raw), raw)
    (tmp_path / "export.zip").write_bytes(data)
    export = Export(tmp_path / "export.zip")
    assert [student.name for student in export.students] == [name]
    assert "may be misspelt" in export.notes[-1]
    assert "misspelt" not in " ".join(exported(tmp_path, [f"{name}.py"]).notes)


def test_two_files_of_one_name_in_a_zip_are_both_kept(tmp_path):
    data = zipped({"Sam.py": BOT, "Qam.py": BOT}).replace(b"Qam", b"Sam")
    (tmp_path / "export.zip").write_bytes(data)
    assert len(Export(tmp_path / "export.zip").students) == 2


@pytest.mark.parametrize(
    ("files", "words"),
    [
        *(({path: ""}, "leads outside") for path in ("../a.py", "/a.py", "C:a.py", "a\\..\\..\\b")),
        ({"a.py": "x" * 2000}, "unpacks to"),
        (dict.fromkeys("abcd", ""), "3 files at most"),
    ],
)
def test_a_bad_export_is_refused_before_anything_is_unpacked(tmp_path, monkeypatch, files, words):
    monkeypatch.setattr(unpacking, "MAX_BYTES", 1000)
    monkeypatch.setattr(unpacking, "MAX_FILES", 3)
    (tmp_path / "export.zip").write_bytes(zipped({"first.py": "", **files}))
    (scratch := tmp_path / "scratch").mkdir()
    with pytest.raises(ValueError, match=words):
        unpacking.Unpacker(scratch).files(tmp_path / "export.zip")
    assert not list(scratch.iterdir())
