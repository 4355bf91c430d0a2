"""Generate the students' notebooks from a chapter's source."""
