"""Finding a batch's inputs."""

import os
from collections.abc import Callable
from pathlib import Path


def files_in(folder: Path, *, output: Path, warn: Callable[[str], None]) -> list[str]:
    """The names of all files below `folder`, but for hidden ones and those in `output`.

    Unreadable folders and broken links are listed too, so that they are reported and not passed over. Linked folders
    are walked last, so that a folder with several paths is read once, and under its own name if it has one.
    """
    root, output = folder.resolve(), output.resolve()
    found: list[Path] = []
    read_as: dict[Path, Path] = {}
    tops = [folder]
    for top in tops:
        for parent, folders, files in os.walk(top, onerror=lambda error: found.append(Path(error.filename))):
            here, real = Path(parent), Path(parent).resolve()
            below = sorted(name for name in folders if name[0] != ".")
            folders.clear()
            if real in read_as:
                warn(f"{here}: skipped, since it is the folder that is read as {read_as[real]}")
            elif real in root.parents:
                warn(f"{here}: skipped, since it links to a folder above {folder}")
            elif root.is_relative_to(output) or not real.is_relative_to(output):
                read_as[real] = here
                folders += below
                tops += [here / name for name in below if (here / name).is_symlink()]
                found.extend(here / name for name in files if name[0] != "." and _is_input(here / name))
    return sorted(path.relative_to(folder).as_posix() for path in found)


def _is_input(path: Path) -> bool:
    """Anything but a pipe, a socket or a device."""
    try:
        return path.is_file() or not path.exists()
    except OSError:
        return True
