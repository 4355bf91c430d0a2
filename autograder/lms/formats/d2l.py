"""D2L Brightspace: `<user id>-<assignment id> - <name> - Mar 14, 2027 926 PM/<file>`."""

import re

from autograder.lms.dates import parse_lms_time
from autograder.lms.formats.base import LmsFormat, Sender

NAME = re.compile(
    r"(?P<key>\d+)-\d+ - (?P<name>.+?) ?- (?P<date>(?:(?! - ).)*\d{4}),? "
    r"(?P<hour>\d{1,2})[._]?(?P<minute>\d\d)(?P<half>\s?[AaPp]\.?\s?[Mm]\.?)?(?: - (?P<file>.+))?"
)


class D2L(LmsFormat):
    name = "d2l"
    has_term_wide_ids = True

    def parse_name(self, name: str, is_directory: bool) -> Sender | None:
        if not (match := NAME.fullmatch(name)):
            return None
        try:
            text = f"{match['date']} {match['hour']}:{match['minute']} {match['half'] or ''}"
            time = parse_lms_time(text).isoformat()
        except ValueError:
            time = ""  # the export lists every student without a time
        return Sender(self.name, match["key"], match["name"], match["file"] or "", time=time)

    def parse_paths(self, paths: list[str], known_ids: set[str]) -> dict[str, Sender]:
        """Some sites put the username before the name."""
        senders = super().parse_paths(paths, known_ids)
        for path, sender in senders.items():
            username, _, name = sender.name.partition(" ")
            if " " in name and (username in known_ids or re.search(r"\d", username)):
                senders[path] = sender._replace(name=name)
        return senders

    def list_index_files(self, paths: list[str]) -> list[str]:
        return [path for path in paths if path.endswith("index.html") and not self.parse_path(path)]
