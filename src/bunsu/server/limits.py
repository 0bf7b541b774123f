"""What a request may ask for. Past these it is refused before any work is done."""

MAX_BODY = 1 << 20  # bytes
MAX_TEXT = 100_000  # characters in one request
MAX_ITEMS = 10_000  # texts, pairs or form fields in one request
MAX_QUEUED_REQUESTS = 128
MAX_QUEUED_TEXT = 500_000  # characters in all unanswered requests
MAX_TERMS = 2000
MAX_TERM = 100  # characters
