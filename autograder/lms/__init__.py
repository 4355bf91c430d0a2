"""From an LMS's download to the files that it takes back."""
