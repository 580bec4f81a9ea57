"""What is particular to each family of languages. `families` says what each can do."""
