"""The command that reproduces an analysis, or adopts a remedy."""

import shlex
from collections.abc import Mapping
from typing import Any

from regreport.spec.settings import OPTIONS, WHOLE_OPTIONS, Settings, flags_of


def changed_settings(settings: Mapping[str, Any]) -> dict[str, Any]:
    defaults = Settings().recorded()
    return {name: settings[name] for name in defaults if name in settings and settings[name] != defaults[name]}


def option_words(name: str, value: Any) -> list[str]:
    flag, kind = flags_of(name)[0], OPTIONS[name].kind
    if kind is bool:
        return [flag]
    if kind is dict:
        values = [f"{column}={own if isinstance(own, str) else ','.join(own)}" for column, own in value.items()]
    else:
        values = list(value) if isinstance(value, list | tuple) else [value]
    if kind is tuple and name not in WHOLE_OPTIONS and not any("," in each for each in values):
        values = [",".join(values)]
    # A value that starts with a dash would be taken for an option.
    return [
        word for each in map(str, values) for word in ([f"{flag}={each}"] if each.startswith("-") else [flag, each])
    ]


def command(settings: Mapping[str, Any], file: str | None) -> str:
    """Return the shell command for these settings, or the Python call if the data was a DataFrame."""
    changed = changed_settings(settings)
    if file is None:
        return f"regreport.analyze(data, {', '.join(f'{name}={value!r}' for name, value in changed.items())})"
    words = [word for name, value in changed.items() for word in option_words(name, value)]
    return shlex.join(["regreport", "analyze", f"./{file}" if file.startswith("-") else file, *words])


def exact_command(settings: Mapping[str, Any], file: str | None) -> str:
    """Return the command that fits exactly this model. Without a formula or --plain, a search would start from it."""
    return command({**settings, "plain": settings["formula"] is None}, file)


def added_options(settings: Mapping[str, Any], change: Mapping[str, Any]) -> str | None:
    """Return the options to add to a report's own command to make this change, or None if adding is not enough."""
    words = []
    for name, value in change.items():
        if name != "formula" and OPTIONS[name].kind is tuple and set(settings[name]) <= set(value):
            if added := [each for each in value if each not in settings[name]]:
                words += option_words(name, added)
        elif name not in changed_settings(settings):
            words += option_words(name, value)
        else:
            return None
    return shlex.join(words)
