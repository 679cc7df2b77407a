"""What the commands of all experiments share: where to run, where to save, and what to print."""

import json
from collections.abc import Callable
from typing import Any

import click

from seasim.cli import options
from seasim.running.experiment import Result

execution_options = options.stack(options.threads, options.as_json)
"""Gives a command the `**execution` that it hands to `carry_out`."""


def carry_out(start: Callable[..., Result], **execution: Any) -> Result:
    """Call `start`, an experiment's Python function with its own options bound, and present it."""
    result = start(threads=execution["threads"])
    click.echo(json.dumps(result.to_dict(), indent=2))
    return result
