"""A profile as commented TOML, and back."""

import difflib
import re
import unicodedata
from typing import Any

import tomlkit
from pydantic import BaseModel, Field, ValidationError
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Table

from swappilot.errors import BadInputError
from swappilot.profiles.format import FORMAT_VERSION, Profile
from swappilot.profiles.marks import chosen_before_marks, chosen_in, marks_of, without_default_pace

_HEADING = "A swappilot profile. You may edit it; your comments are kept."
_FIX = "Correct that in a text editor, or delete the file and calibrate again."
_TOKEN = re.compile(r"""("(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*)|[“”]([^“”"\n]*)[“”"]|([^\x00-\x7f])""")

_FIRST_WITH_MARKS = 3


class _Learned(BaseModel, extra="forbid"):
    marks: tuple[str, ...] = Field(
        default=(), description="One that you edit loses its mark: it is yours, and play never rewrites it."
    )


class _File(Profile):
    learned: _Learned = Field(default=_Learned(), description="The values above that swappilot has set.")


def is_outdated(text: str) -> bool:
    return not re.search(rf"^version = {FORMAT_VERSION}\b", text, re.MULTILINE)


def parse_profile(text: str, source: str) -> Profile:
    try:
        data = tomlkit.parse(_as_meant(text)).unwrap()
    except TOMLKitError as error:
        raise BadInputError(f"{source} is not valid TOML: {error}. {_FIX}") from None
    version = data.get("version")
    if version is None:
        raise BadInputError(f"{source} has no `version`, so it is no swappilot profile. Choose another file.")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise BadInputError(
            f"{source} has format version {version}, from a newer swappilot; this one reads up to "
            f"{FORMAT_VERSION}. Upgrade swappilot, or calibrate under another name."
        )
    try:
        file = _File.model_validate(data)
    except ValidationError as error:
        raise BadInputError(f"{source}: {_explain(error)}. {_FIX}") from None
    profile = Profile.model_construct(**{name: getattr(file, name) for name in Profile.model_fields})
    if float(version) < _FIRST_WITH_MARKS:
        return without_default_pace(profile.changed(chosen=chosen_before_marks(profile)))
    return profile.changed(chosen=chosen_in(profile, data, file.learned.marks))


def format_profile(profile: Profile, earlier_text: str | None = None) -> str:
    """With `earlier_text`, only what differs is rewritten, so that the user's comments and order stay."""
    fresh = _document(profile)
    if earlier_text is None:
        return fresh.as_string()
    document = tomlkit.parse(_as_meant(earlier_text))
    for key in [key for key in document if key not in fresh]:
        del document[key]
    for key, item in fresh.items():
        earlier = document.get(key)
        if isinstance(item, Table) and isinstance(earlier, Table):
            _update(earlier, item)
        elif isinstance(item, AoT) and isinstance(earlier, AoT):
            _update_each(earlier, item)
        elif earlier != item:
            document[key] = item
    return document.as_string()


def _as_meant(text: str) -> str:
    """A Chinese keyboard types curly quotes and wide punctuation. Strings and comments stay as they are."""

    def plain(token: re.Match[str]) -> str:
        kept, quoted, wide = token.groups()
        return kept or (unicodedata.normalize("NFKC", wide) if wide else f'"{quoted}"')

    return _TOKEN.sub(plain, re.sub(r"\r\n?", "\n", text))


def _update_each(tables: AoT, fresh: AoT) -> None:
    names = [table["name"] for table in fresh]
    while len(tables) > len(fresh):
        del tables[next((at for at, table in enumerate(tables) if table["name"] not in names), -1)]
    for table, fresh_table in zip(tables, fresh, strict=False):
        _update(table, fresh_table)
    tables.extend(fresh[len(tables) :])


def _update(table: Table, fresh: Table) -> None:
    for key in [key for key in table if key not in fresh]:
        del table[key]
    for key, value in fresh.unwrap().items():
        if table.get(key) != value:
            table[key] = fresh[key]


def _document(profile: Profile) -> tomlkit.TOMLDocument:
    document = tomlkit.document()
    document.add(tomlkit.comment(_HEADING))
    values = dict(profile, learned=_Learned(marks=tuple(marks_of(profile))))
    for name, field in _File.model_fields.items():
        value, comment = values[name], field.description or ""
        if isinstance(value, BaseModel):
            document[name] = _table(value).comment(comment)
        elif isinstance(value, tuple) and value:
            tables = tomlkit.aot()
            for entry in value:
                tables.append(_table(entry))
            tables[0].comment(comment)
            document[name] = tables
        elif isinstance(value, int):
            document[name] = tomlkit.item(value).comment(comment)
    return document


def _table(model: BaseModel) -> Table:
    table = tomlkit.table()
    for name, value in model.model_dump(mode="json", exclude_none=True).items():
        if comment := type(model).model_fields[name].description:
            table.add(tomlkit.comment(comment))
        table[name] = tomlkit.item(value).multiline(True) if name in ("looks", "marks", "screen") else value
    return table


def _explain(error: ValidationError) -> str:
    # A mistyped key also leaves the right one missing; the mistyped one is the cause.
    problems = error.errors()
    problem = next((each for each in problems if each["type"] == "extra_forbidden"), problems[0])
    key = ".".join(str(part + 1 if isinstance(part, int) else part) for part in problem["loc"])
    if problem["type"] == "extra_forbidden":
        close = difflib.get_close_matches(str(problem["loc"][-1]), _all_keys(), n=1)
        return f"there is no key `{key}`" + (f" (did you mean `{close[0]}`?)" if close else "")
    if problem["type"] == "missing":
        return f"`{key}` is missing"
    value = "" if isinstance(problem["input"], dict) else f" = {problem['input']!r:.40}"
    return f"`{key}`{value}: {problem['msg'].removeprefix('Value error, ')}"


def _all_keys() -> list[str]:
    schema: dict[str, Any] = _File.model_json_schema()
    return [key for table in (schema, *schema["$defs"].values()) for key in table.get("properties", ())]
