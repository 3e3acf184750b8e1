"""How well the assistant is doing."""
