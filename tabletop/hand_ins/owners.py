"""Whose file is this? Two files are one student's only on evidence, and any other goes by its path.

The evidence is a school system's layout, a plain form such as `Aiko/…` or `Aiko - ….ipynb`, the
name that was typed into a notebook, or a roster.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import TypeAlias

from tabletop.core.seating import as_read
from tabletop.core.seats import listing
from tabletop.hand_ins import naming
from tabletop.hand_ins.roster import Listed, named_by
from tabletop.hand_ins.systems import Submission
from tabletop.hand_ins.unpacking import File

Folder: TypeAlias = tuple[str, ...]
Typed: TypeAlias = Mapping[File, str]
"""The files that matter, each with the name that was typed into it, or nothing."""

_TYPE_IT = "A name typed at the top of the notebook, or a folder with that name, would settle it."
NAMELESS = f"Nothing says whose these are, so each goes by its path. {_TYPE_IT}"
UNSURE = (
    "These have words that may be a student's name or a title, so each goes by its path. "
    "A roster (--roster class.csv) would settle it, or a file called `Aiko - homework.ipynb`."
)
DISAGREE = (
    "In these, the name that was typed is not the one on the file or its folder, so each goes by "
    "its path. Correct one of the two."
)
NESTED = (
    "These lie in a folder that could be a student's too, so they go by both names. "
    "A roster (--roster class.csv) would settle it."
)
COPIES = (
    "Each of these has copies such as `(1)` in their folder, which are taken to be all theirs. "
    "If they are several people's, a name typed into each would settle it."
)
OTHER_NAME = (
    "These are credited by their files' names, but another name was typed into one of those."
)
NOT_LISTED = "These are not on the roster. Add them to it, or write their names as it has them."
SEVERAL_LISTED = (
    "These could be more than one student on the roster, so they are credited to none. "
    "A student's number or email address in the file's name would settle it."
)
LISTED_ONCE = (
    "These seem to be different people, for whom the roster has one line, so none is taken for "
    "that student. Complete the roster, or put one person's files in one folder."
)


@dataclass(eq=False)
class Owner:
    """Files that are known to be one person's.

    Attributes:
        name: Empty if nothing says who that is.
        place: The folder that they lie in. Namesakes are told apart by it.
        files: Each with its path as the student had it.
        submission: What a school's system says of one of them.
        doubt: What is not known of them, and what would settle it.
    """

    name: str
    place: Folder
    files: dict[File, Folder] = field(default_factory=dict)
    submission: Submission | None = None
    listed: Listed | None = None
    doubt: str = ""


def by_system(submissions: Mapping[File, Submission], typed: Typed) -> list[Owner]:
    """An owner for each of a system's students. A team's files are parted by their typed names."""
    owners: dict[object, Owner] = {}
    for file, it in submissions.items():
        key = it.system, as_read(it.name), it.id or it.download
        owners.setdefault(key, Owner(it.name, it.download, submission=it)).files[file] = it.parts
    return [each for owner in owners.values() for each in _members(owner, typed)]


def _members(owner: Owner, typed: Typed) -> list[Owner]:
    """The owner itself or, for a `Team A` in which several typed their names, each of those."""
    names = _typed_in(owner.files, typed)
    whole = "".join(naming.words(owner.name))
    others = [name for name in names if not any(word in whole for word in naming.words(name))]
    is_a_team = not naming.USUAL_WORDS.isdisjoint(naming.words(owner.name))
    if not is_a_team or others != names or _all_agree(names):
        is_named = owner.submission and owner.name != owner.submission.id
        is_hidden = whole.startswith(("anon", "participant"))
        is_odd = (others and is_named and not is_hidden) or not _all_agree(others)
        owner.doubt = OTHER_NAME if is_odd else ""
        return [owner]
    members: dict[str, Owner] = {}
    for file in owner.files.keys() & typed.keys():
        member = Owner(
            typed[file], (*owner.place, owner.name), doubt="" if typed[file] else NAMELESS
        )
        member = members.setdefault(as_read(typed[file]) or file.path, member)
        member.files |= {it: at for it, at in owner.files.items() if it == file or it not in typed}
    return list(members.values())


def by_path(found: Sequence[File], works: Collection[File], typed: Typed) -> list[Owner]:
    """An owner for every work, and for each named folder. Other loose files have none."""
    claims = {file: _claims(file) for file in found}
    claimants: dict[_Claim, list[File]] = defaultdict(list)
    for file in typed.keys() & claims.keys():
        for claim in claims[file]:
            claimants[claim].append(file)
    rivals = {claim: _rivals(claim, files, typed) for claim, files in claimants.items()}
    groups = {claim for claim, names in rivals.items() if len(names) > 1}
    owners: dict[object, Owner] = {}
    for file in found:
        for claim in claims[file]:
            is_folder = len(claim.folder) < len(file.parts) - 1
            if not rivals.get(claim) and (is_folder or file in works):
                owner = owners.setdefault(claim, Owner(claim.name, claim.folder + claim.tags))
                owner.files[file] = file.parts[len(claim.folder) + is_folder :]
                break
        else:
            if file in works:
                owners[file] = _alone(file, typed.get(file, ""), groups)
    return _joined_by_name(owners.values(), typed)


@dataclass(frozen=True)
class _Claim:
    """A name in a path, with the folder that holds it and what stands beside it, such as `10B`."""

    folder: Folder
    tags: tuple[str, ...]
    key: str
    name: str = field(compare=False)


def _claims(file: File) -> list[_Claim]:
    """Each name that a file's path could give to its owner, outermost first."""
    names = [*map(naming.name_of_folder, file.parts[:-1]), naming.name_in_file(file.parts[-1])]
    return [
        _Claim(file.parts[:depth], naming.tags(file.parts[depth]), as_read(name), name)
        for depth, name in enumerate(names)
        if name
    ]


def _rivals(claim: _Claim, files: Sequence[File], typed: Typed) -> set[str]:
    """The other names that these files bear. With any, the files may not all be this person's."""
    name, below = claim.name, [file.parts[len(claim.folder) + 1 :] for file in files]
    said = {it for path in below for part in path for it in naming.phrases(part)}
    rivals = {it for it in said if not naming.own_words(it) <= set(naming.words(name))}
    tags = {it for path in below for part in path for it in naming.tags(part) if len(it) > 1}
    rivals |= tags if len(tags) > 1 else set()
    # The one folder that holds everything is more often a class's than a student's.
    holds_all = len(files) == len(typed) and len(claim.folder) < len(wrapper_of(typed))
    rivals |= {"a copy"} if holds_all and _may_be_several(files, typed) else set()
    names = _typed_in(files, typed)
    agreeing = [it for it in names if naming.agree(it, name) or name.isdigit()]
    others = set(names).difference(agreeing) if _all_agree(agreeing) else names
    return {*map(as_read, [*rivals, *others])}


def _may_be_several(files: Iterable[File], typed: Typed) -> bool:
    """Are these what a teacher gets, too, by downloading several students' nameless files?"""
    nameless = [it for it in files if it in typed and not naming.phrases(it.parts[-1])]
    return naming.are_downloads([it.path for it in nameless]) and not all(map(typed.get, nameless))


def _alone(file: File, name: str, groups: Collection[_Claim]) -> Owner:
    """The owner of a file whose path is not evidence enough. `groups` are classes' folders."""
    *folders, last = file.parts
    owner = Owner("", (*folders, *(it for it in naming.tags(last) if len(it) > 1)), {file: (last,)})
    if not name:
        owner.doubt = UNSURE if any(map(naming.phrases, file.parts)) else NAMELESS
        return owner
    nearest = [it for it in _claims(file) if it not in groups][-1:]
    said = naming.phrases(last) or [it.name for it in nearest]
    if agreeing := [it for it in said if naming.agree(it, name)]:
        owner.name = max([name, *filter(naming.could_be_a_name, agreeing)], key=len)
    elif any(map(naming.looks_like_a_name, said)) or naming.name_in_file(last):
        owner.doubt = DISAGREE
    else:
        owner.name = name
    return owner


def _joined_by_name(owners: Iterable[Owner], typed: Typed) -> list[Owner]:
    """Join owners of one name: from week to week if it was typed, but never across classes."""
    joined: dict[object, Owner] = {}
    for owner in owners:
        key: object = owner
        if owner.name:
            names = _typed_in(owner.files, typed)
            if not owner.name.isdigit():
                owner.name = max([owner.name, *names], key=len)
            folders = _about_people(owner.place, owner.name) if names else owner.place
            key = folders, as_read(" ".join(reversed(owner.name.split(","))))
        joined.setdefault(key, owner).files |= owner.files
    return list(joined.values())


def _about_people(folders: Folder, name: str) -> Folder:
    """The folders that could part two people of this name: `Period 1`, but not `week 1`."""
    own = set(naming.words(name))
    parting = (it for it in folders if not naming.is_about_work(naming.stem(it)))
    return tuple(it for it in parting if not set(naming.words(it)) <= own | naming.WORK_WORDS)


def by_roster(owners: Sequence[Owner], roster: Sequence[Listed], typed: Typed) -> list[Owner]:
    """The same owners, joined where the roster knows them, and one for everybody else on it."""
    wrapper = wrapper_of(typed)
    matches: dict[Listed, dict[Owner, bool]] = {listed: {} for listed in roster}
    for owner in owners:
        found, is_sure = _on_roster(owner, roster, typed, len(wrapper))
        if len(found) == 1:
            matches[found[0]][owner] = is_sure
        elif found or owner.name or owner.doubt == UNSURE:
            owner.doubt = SEVERAL_LISTED if found else NOT_LISTED
    joined = []
    for listed, its in matches.items():
        pairs = (pair for pair in combinations(its, 2) if _are_two(pair, its, listed))
        for owner in {it for pair in pairs for it in pair if not _is_the_one(it, listed)}:
            owner.doubt = LISTED_ONCE
            del its[owner]
        joined.append(one := Owner(listed.name, (), listed=listed))
        for owner in its:
            one.files |= owner.files
            one.submission = one.submission or owner.submission
            one.doubt = OTHER_NAME if owner.doubt in (OTHER_NAME, DISAGREE) else one.doubt
    taken = {owner for its in matches.values() for owner in its}
    return joined + [owner for owner in owners if owner not in taken]


def _on_roster(
    owner: Owner, roster: Sequence[Listed], typed: Typed, depth: int
) -> tuple[list[Listed], bool]:
    """Everybody whom an owner could be, and is that by an id or a whole name?"""
    if it := owner.submission:
        if found := [listed for listed in roster if _has_id(owner, listed)]:
            return found, True
        if it.system == "Canvas" and any(listed.id.isdigit() for listed in roster):
            return [], False
    paths = [file.parts[depth:] for file in owner.files if file in typed or not typed]
    said = [phrase for path in paths for part in path for phrase in naming.phrases(part)]
    said = [owner.name] if it else [*said, owner.name, *_typed_in(owner.files, typed)]
    answers = [(phrase, *named_by(phrase, roster)) for phrase in said if phrase]
    hits = [found for _, found, _ in answers if found]
    is_sure = any(sure for *_, sure in answers)
    names = [found for phrase, found, _ in answers if found or naming.looks_like_a_name(phrase)]
    if not hits or not (is_sure or names[-1]):  # `Lee/Zoe.ipynb` is not Sam Lee's
        return [], False
    found = [listed for listed in hits[0] if all(listed in hit for hit in hits)]
    in_section = [listed for listed in found if _is_in_section(owner, listed)]
    return in_section or found or [listed for hit in hits for listed in hit], is_sure


def _has_id(owner: Owner, listed: Listed) -> bool:
    """Does the roster give this student the id that the owner has from a school's system?"""
    if not (it := owner.submission) or not it.id or it.system == "Brightspace":
        return False
    return it.id.casefold() in listed.ids if it.system == "Blackboard" else it.id == listed.id


def _is_in_section(owner: Owner, listed: Listed) -> bool:
    folders = (naming.words(naming.stem(folder)) for folder in owner.place)
    return bool(listed.section) and naming.words(listed.section) in folders


def _is_the_one(owner: Owner, listed: Listed) -> bool:
    """Is this owner the listed student, even though another seems to be too?"""
    return _has_id(owner, listed) if owner.submission else _is_in_section(owner, listed)


def _are_two(pair: tuple[Owner, Owner], is_sure: Mapping[Owner, bool], listed: Listed) -> bool:
    one, other = pair
    if one.submission and other.submission and one.place == other.place:
        return not (_has_id(one, listed) and _has_id(other, listed))
    first, second = (_about_people(owner.place, listed.name) for owner in pair)
    is_apart = first[: len(second)] != second[: len(first)]
    is_misplaced = _is_in_section(one, listed) != _is_in_section(other, listed)
    return is_apart and (is_misplaced or not (is_sure[one] and is_sure[other]))


def labels(owners: Sequence[Owner], typed: Typed) -> tuple[dict[Owner, str], list[str]]:
    """A different name for each owner, and notes of whatever is not known."""
    wrapper = wrapper_of(typed)
    depth = len(wrapper) if len(owners) > 1 else 0
    namesakes: dict[str, list[Owner]] = defaultdict(list)
    for owner in owners:
        outer = map(naming.name_of_folder, owner.place[depth:])
        is_nested = any(it and not naming.agree(it, owner.name) for it in outer)
        if is_nested and not (owner.submission or owner.doubt or _typed_in(owner.files, typed)):
            owner.doubt = NESTED
        elif not (owner.submission or owner.doubt) and _may_be_several(owner.files, typed):
            owner.doubt = COPIES
        label = _label(owner, typed, depth)
        namesakes[" ".join(sorted(as_read(label).replace(",", " ").split()))].append(owner)
    names: dict[Owner, str] = {}
    taken, notes = set[str](), []
    if not any(owner.submission or owner.listed for owner in owners):
        folders = filter(naming.looks_like_a_name, map(naming.name_of_folder, wrapper[:depth]))
        notes += [f"{it} is taken for the class's folder, and not a student's." for it in folders]
    for group in namesakes.values():
        for owner in group:
            name = _label(owner, typed, depth, has_namesake=len(group) > 1)
            while as_read(name) in taken:
                name += "'"
            taken.add(as_read(name))
            names[owner] = name
        if len(group) > 1 and not any(it.listed or it.doubt for it in group):
            notes.append(
                f"{listing(names[it] for it in group)} are kept apart, as nothing shows that they "
                "are one person. If they are, a roster (--roster class.csv) would settle it."
            )
    return names, notes


def _label(owner: Owner, typed: Typed, depth: int, has_namesake: bool = False) -> str:
    if not owner.name:
        file = next((it for it in owner.files if it in typed), next(iter(owner.files)))
        is_telling = any(map(naming.name_of_folder, file.parts[:depth]))
        path = "/".join(file.parts if is_telling else file.parts[depth:] or file.parts)
        path = path if has_namesake else naming.without_ending(path)
        return f"{path} ({typed[file]})" if typed.get(file) else path
    if has_namesake and (it := owner.listed):
        return f"{owner.name} ({it.number or it.id or it.login or it.email or it.section or '?'})"
    if has_namesake and owner.submission and owner.submission.id:
        return f"{owner.name} ({owner.submission.id.split()[-1]})"
    is_placed = has_namesake or owner.doubt == NESTED
    return "/".join([*owner.place[depth:], owner.name]) if is_placed else owner.name


def wrapper_of(files: Collection[File]) -> Folder:
    """The folder that holds all of these files, if they are several."""
    return naming.shared_start([file.parts[:-1] for file in files]) if len(files) > 1 else ()


def _typed_in(files: Iterable[File], typed: Typed) -> list[str]:
    return [name for file in files if (name := typed.get(file))]


def _all_agree(names: Sequence[str]) -> bool:
    return all(naming.agree(*pair) for pair in combinations(set(names), 2))
