"""A site's folder on disk: replaced whole or not at all, with other files left alone."""

import shutil
import signal
import tempfile
import threading
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.report.export import same_file
from elocalc.report.lists.site import FILES, FOLDERS, FRONT, MARK

_DRAFTS = ".????????.partial"  # as `mkdtemp` names them
_ANOTHER_FOLDER = Message("Choose another folder.")


def check_folder(folder: Path, in_use: Iterable[str | Path]) -> None:
    """Refuse a folder in which the site would replace a file that is not its own."""
    if any(each.is_file() for each in (folder, *folder.parents)):
        cause = Message("{folder} is no folder that can be made.", folder=folder)
        raise InputError(cause, "site", advice=Message("Check the path."))
    for each in in_use:
        if any(same_file(folder / name, each) for name in FILES):
            cause = Message(
                "{file} is in use by this run, and the site has a file of that name.", file=each
            )
            raise InputError(cause, "site", advice=_ANOTHER_FOLDER)
    others = [name for name in (*FILES, *FOLDERS) if (folder / name).exists()]
    # A first run that was killed leaves its draft, and perhaps no front page yet.
    unfinished = FRONT not in others and any(folder.glob(_DRAFTS))
    if others and not (unfinished or _is_ours(folder / FRONT)):
        cause = Message(
            "{folder} has its own {name}, which would be lost.", folder=folder, name=others[0]
        )
        raise InputError(cause, "site", advice=_ANOTHER_FOLDER)


def _is_ours(page: Path) -> bool:
    with suppress(OSError), page.open("rb") as file:
        return MARK in file.read(400)
    return False


def _old_files(folder: Path) -> list[str]:
    pages = (page for name in FOLDERS for page in folder.glob(f"{name}/*.html") if _is_ours(page))
    return [
        *(name for name in FILES if (folder / name).exists()),
        *(page.relative_to(folder).as_posix() for page in pages),
    ]


@contextmanager
def making_folder(folder: Path) -> Iterator[None]:
    """Make the folder and its missing parents, and take them away again if the block fails."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        with _explained(folder):
            folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        _remove_empty(missing)
        raise


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = Message(
            "{folder} cannot be written ({why}).", folder=folder, why=error.strerror or error
        )
        raise InputError(cause, "site", advice=_ANOTHER_FOLDER) from None


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the new site and a copy of the old one as a draft, and then move the new one in."""
    with _explained(folder), _drafting(folder) as draft:
        old = _old_files(folder)
        for name in FOLDERS:
            (draft / "new" / name).mkdir(parents=True)
            (draft / "old" / name).mkdir(parents=True)
        for name, content in files.items():
            (draft / "new" / name).write_bytes(content)
        for name in old:
            shutil.copy2(folder / name, draft / "old" / name)
        with _uninterrupted():
            try:
                _move_in(folder, draft / "new", files, old)
            except BaseException:
                _move_in(folder, draft / "old", old, files)
                raise


@contextmanager
def _drafting(folder: Path) -> Iterator[Path]:
    """A hidden folder to work in. It goes at the end, with any that a killed run has left."""
    try:
        yield Path(tempfile.mkdtemp(".partial", ".", folder))
    finally:
        with _uninterrupted():
            _remove_empty(folder / name for name in FOLDERS)
            # A draft may be all that shows a half-made site to be ours, so it stays beside one.
            if (folder / FRONT).exists() or not _old_files(folder):
                for each in folder.glob(_DRAFTS):
                    shutil.rmtree(each, ignore_errors=True)


def _move_in(folder: Path, source: Path, names: Collection[str], before: Iterable[str]) -> None:
    """Members' pages come first and old pages go last, so that a kill breaks few links."""
    for name in sorted(names, key=lambda name: (name == FRONT, name in FILES)):
        (folder / name).parent.mkdir(exist_ok=True)
        (source / name).replace(folder / name)
    for name in set(before).difference(names):
        (folder / name).unlink(missing_ok=True)


def _remove_empty(folders: Iterable[Path]) -> None:
    for each in folders:
        with suppress(OSError):
            each.rmdir()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back until the block has ended. Only the main thread is ever interrupted."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: held.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if held:
            signal.raise_signal(signal.SIGINT)
