"""Unpack a download: a zip, a directory, or either one inside the other."""

import itertools
import shutil
import unicodedata
import zipfile
import zlib
from functools import partial
from pathlib import Path, PureWindowsPath

from bs4 import UnicodeDammit

from autograder.course.files import Files, is_ignored, list_files
from autograder.lms.formats import is_submission_path
from autograder.settings import MEGABYTE, Limits
from autograder.support.errors import UserError
from autograder.support.parallel import map_in_threads

MAX_FILES, MAX_DEPTH = 50_000, 3
DOT_FILES = [".*"]
UTF8_NAME_FLAG = 0x800


def get_download_time(download: Path) -> float:
    """Return when it was last modified, which tells a new download from an old one."""
    files = list_files(download, DOT_FILES).values() if download.is_dir() else []
    return max(path.stat().st_mtime for path in [download, *files])


class Unpacker:
    def __init__(self, staging_directory: Path, limits: Limits) -> None:
        self._staging_directory, self._limits = staging_directory, limits
        self._remaining_bytes = limits.download_megabytes * MEGABYTE
        self._file_numbers, self._files = itertools.count(), dict[str, Path]()

    def unpack(self, download: Path) -> Files:
        """Return numbered copies in the staging directory, by their path in the download."""
        if not download.is_dir() and (
            download.suffix.lower() == ".zip" or zipfile.is_zipfile(download)
        ):
            self._unpack_zip(download, "", depth=1)
        else:
            files = (
                list_files(download, DOT_FILES) if download.is_dir() else {download.name: download}
            )
            sizes = [path.stat().st_size for path in files.values()]
            self._reserve_space(download.name, sizes, self._remaining_bytes)
            for name, path in files.items():
                self._add_file(name, shutil.copyfile(path, self._allocate_path()), depth=1)
        if not self._files:
            raise UserError(f"{download} holds no files.")
        return self._files

    def _add_file(self, name: str, path: Path, depth: int) -> None:
        name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
        if name.lower().endswith(".zip") and depth < MAX_DEPTH:
            try:
                return self._unpack_zip(path, name + "/", depth + 1)
            except UserError:
                pass  # one student's bad zip is listed as a file, and blocks nobody else
        while name in self._files:
            name += "~"
        self._files[name] = path

    def _unpack_zip(self, path: Path, prefix: str, depth: int) -> None:
        label = prefix or path.name
        try:
            archive = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise UserError(f"{label} is a damaged zip: download it again.") from error
        with archive:
            names = {entry: _decode_name(entry) for entry in archive.infolist()}
            for name in names.values():
                if PureWindowsPath(name).anchor or ".." in name.split("/"):
                    raise UserError(f"{label} is refused: {name!r} points outside its directory.")
            max_bytes = self._remaining_bytes
            if prefix and is_submission_path(prefix):
                max_bytes = min(max_bytes, self._limits.submission_megabytes * MEGABYTE)
            self._reserve_space(label, [entry.file_size for entry in names], max_bytes)
            entries = [
                entry
                for entry, name in names.items()
                if not name.endswith("/")
                and not any(is_ignored(part, DOT_FILES) for part in name.split("/"))
            ]
            copies = map_in_threads(partial(self._extract_entry, archive), entries)
        for entry, copy in zip(entries, copies, strict=True):
            self._add_file(prefix + names[entry], copy, depth)

    def _reserve_space(self, label: str, sizes: list[int], max_bytes: float) -> None:
        if sum(sizes) > max_bytes or len(self._files) + len(sizes) > MAX_FILES:
            raise UserError(
                f"{label} is refused: it holds more than {MAX_FILES} files or "
                f"{self._limits.download_megabytes:g} MB (c.Neurona.download_megabytes)."
            )
        self._remaining_bytes -= sum(sizes)

    def _allocate_path(self) -> Path:
        return self._staging_directory / str(next(self._file_numbers))

    def _extract_entry(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Path:
        path = self._allocate_path()
        with path.open("wb") as copy:
            try:
                # Only these two are unpacked in chunks, and never past the declared size.
                if entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    shutil.copyfileobj(archive.open(entry), copy)
            except zipfile.BadZipFile, zlib.error, EOFError, RuntimeError:
                copy.truncate(0)  # corrupt or encrypted: an empty file is listed as damaged
        return path


def _decode_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & UTF8_NAME_FLAG and not name.isascii():  # zipped by macOS or Windows
        encodings = ["utf-8", "cp850"]
        name = UnicodeDammit(name.encode("cp437"), user_encodings=encodings).unicode_markup or name
    return name.replace("\\", "/").removeprefix("./")
