"""`make words`."""

import click

from elocalc.web.locales import FOLDER, catalogues


@click.command(help="Update and compile the catalogues. Give a CODE, such as it, to start one.")
@click.argument("new", nargs=-1, metavar="[CODE]...")
def _main(new: tuple[str, ...]) -> None:
    source, faults = catalogues.template(), []
    for file in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in new)}):
        catalogues.update(file, source)
        faults += [f"{file.name}: {f}" for f in catalogues.faults(catalogues.read(file), source)]
    if faults:
        raise click.ClickException("\n".join([f"Messages to mend: {len(faults)}", *faults[:50]]))


_main(prog_name="make words")
