"""The kinds of question, by topic. Each is a function from a `Draw` to a `Question`."""
