import click

from seasim.cli.options import say_saved


@click.command("report")
@click.argument("folder", metavar="RUN_DIR")
@click.option("--out", metavar="DIR", help="The folder to draw in. [default: RUN_DIR]")
@click.option("--overwrite", is_flag=True, help="Replace a report that is in --out.")
def command(folder: str, out: str | None, overwrite: bool) -> None:
    """Redraw the report of the experiment saved in RUN_DIR, without simulating.

    It shows the summary again, and writes report.pdf, PNG and SVG charts, and CSV tables.
    """
    from reports.kinds import document_for
    from seasim.cli.terminal import show
    from seasim.running.redraw import report
    from seasim.running.result import load

    pdf = report(folder, out, overwrite=overwrite)
    show(document_for(load(folder).to_dict()))
    say_saved("Report", pdf)
