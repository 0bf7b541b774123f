"""Japanese news into English with the right number of sentences."""
