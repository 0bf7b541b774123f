"""Japanese and English text: reading, sentences, words, protected spans and subwords."""
