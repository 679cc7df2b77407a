"""The strategies that can be named, and their parameters, as plain data."""

from typing import TYPE_CHECKING, Any

from simulator.errors import SeasimError
from strategies.catalog import LISTED, PRESETS, Contender, Spec, installed, resolve
from strategies.parameters import Parameter

if TYPE_CHECKING:
    import pandas as pd


def strategies(name: Spec | None = None) -> "pd.DataFrame":
    """A table of the strategies or, given one, of its parameters."""
    import pandas as pd

    if name is None:
        return pd.DataFrame(describe_all()).drop(columns="parameters")
    return pd.DataFrame(describe(resolve(name))["parameters"])


def describe_all() -> list[dict[str, Any]]:
    rows = []
    for name in dict.fromkeys([*LISTED, *installed()]):
        try:
            rows.append(describe(resolve(name)))
        except SeasimError as error:  # one broken package must not hide the rest
            rows.append({"name": name, "description": str(error), "changes": {}, "parameters": []})
    return rows


def describe(contender: Contender) -> dict[str, Any]:
    """`changes` has the parameters in which a preset differs from `balanced`."""
    values = contender.settings
    usual = resolve(PRESETS[0]).settings if contender.name in PRESETS else values
    return {
        "name": contender.spec,
        "description": contender.description,
        "changes": {name: value for name, value in values.items() if value != usual[name]},
        "parameters": [
            {"name": name, "value": values[name], **_about(parameter)}
            for name, parameter in contender.parameters.items()
        ],
    }


def _about(parameter: Parameter) -> dict[str, Any]:
    numeric = not isinstance(parameter.default, bool | str)
    return {
        "default": parameter.default,
        "meaning": parameter.meaning,
        "low": parameter.low if numeric else None,
        "high": parameter.high if numeric else None,
        "choices": [word for word, _ in parameter.choices] or None,
        "tuned": parameter.step is not None,
    }
