"""Blackboard: `<assignment>_<username>_attempt_<time>_<file>`."""

import re
from datetime import datetime
from itertools import takewhile

from autograder.lms.formats.base import LmsFormat, Sender

FILE_NAME = re.compile(r"(?P<head>.+)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")


class Blackboard(LmsFormat):
    name = "blackboard"
    has_term_wide_ids = True

    def parse_name(self, name: str, is_directory: bool) -> Sender | None:
        """The key still starts with the assignment's name, which `parse_paths` removes."""
        match = None if is_directory else FILE_NAME.fullmatch(name)
        if not match or "_" not in match["head"]:
            return None
        try:
            time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S").isoformat()
        except ValueError:
            return None
        return Sender(self.name, match["head"], "", match["file"] or "", time=time)

    def parse_paths(self, paths: list[str], known_ids: set[str]) -> dict[str, Sender]:
        senders = super().parse_paths(paths, known_ids)
        usernames = _extract_usernames({sender.key for sender in senders.values()}, known_ids)
        return {
            path: sender._replace(key=usernames[sender.key]) for path, sender in senders.items()
        }


def _extract_usernames(heads: set[str], known_ids: set[str]) -> dict[str, str]:
    """Split `<assignment>_<username>`, where either may hold underscores."""
    words = {head: head.lower().split("_") for head in heads}
    columns = zip(*(parts[:-1] for parts in words.values()), strict=False)
    shared_count = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
    usernames = {}
    for head, parts in words.items():
        suffixes = ("_".join(parts[start:]) for start in range(1, len(parts)))
        usernames[head] = next(
            filter(known_ids.__contains__, suffixes), "_".join(parts[shared_count:])
        )
    return usernames
