"""A site's folder on disk: replaced whole or not at all, with other files left alone."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from elocalc.model.errors import InputError
from elocalc.report.export import same_file
from elocalc.report.lists.site import FILES, FOLDERS, FRONT, MARK


def check_folder(folder: Path, in_use: Iterable[str | Path]) -> None:
    """Refuse a folder in which the site would replace a file that is not its own."""
    if folder.is_file() or not folder.resolve().parent.is_dir():
        raise InputError(f"{folder} is no folder that can be made. Check the path.", "site")
    for each in in_use:
        if any(same_file(folder / name, each) for name in FILES):
            message = f"{each} is in use by this run, and the site has a file of that name."
            raise InputError(f"{message} Choose another folder.", "site")
    others = [name for name in (*FILES, *FOLDERS) if (folder / name).exists()]
    if others and not _is_ours(folder / FRONT):
        raise InputError(
            f"{folder} has its own {others[0]}, which would be lost. Choose another folder.", "site"
        )


def _is_ours(page: Path) -> bool:
    with suppress(OSError), page.open("rb") as file:
        return MARK in file.read(400)
    return False


def _old_files(folder: Path) -> Iterator[Path]:
    yield from (folder / name for name in FILES if (folder / name).exists())
    yield from (
        page for name in FOLDERS for page in folder.glob(f"{name}/*.html") if _is_ours(page)
    )


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """All the files are written aside, and then moved. A failure moves the old ones back."""
    try:
        with ExitStack() as cleaning, ExitStack() as undoing:
            if not folder.exists():
                folder.mkdir()
                undoing.callback(shutil.rmtree, folder, ignore_errors=True)
            aside = Path(tempfile.mkdtemp(".partial", ".", folder))
            cleaning.callback(shutil.rmtree, aside, ignore_errors=True)

            def move(source: Path, target: Path) -> None:
                source.replace(target)
                undoing.callback(target.replace, source)

            for number, content in enumerate(files.values()):
                (aside / str(number)).write_bytes(content)
            for number, old in enumerate(list(_old_files(folder))):
                move(old, aside / f"old-{number}")
            for number, name in enumerate(files):
                (folder / name).parent.mkdir(exist_ok=True)
                move(aside / str(number), folder / name)
            undoing.pop_all()
    except OSError as error:
        cause = error.strerror or error
        raise InputError(
            f"{folder} cannot be written ({cause}). Choose another place.", "site"
        ) from None
