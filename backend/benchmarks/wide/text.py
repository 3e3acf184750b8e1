"""Seeded, varied text for a department store: its goods, its policies and its shoppers."""

import random
import tomllib
from pathlib import Path
from typing import Any

WORDS: dict[str, Any] = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


class Writer(random.Random):
    def subject(self) -> dict[str, str]:
        """What one text is about. Every template can be filled from it."""
        name, department = self.choice(list(WORDS["departments"].items()))
        feature, other_feature = self.sample(department["features"], 2)
        return {
            "department": name,
            "kind": self.choice(department["kinds"]),
            "material": self.choice(department["materials"]),
            "use": self.choice(department["uses"]),
            "feature": feature,
            "other_feature": other_feature,
            "brand": self.choice(WORDS["brands"]),
            "quality": self.choice(WORDS["qualities"]),
            "city": self.choice(WORDS["cities"]),
            "person": self.choice(WORDS["people"]),
        }

    def fill(self, template: str, subject: dict[str, str] | None = None) -> str:
        numbers = {"small": (2, 9), "number": (14, 90), "grams": (150, 900), "year": (1985, 2024)}
        drawn = {name: self.randint(*bounds) for name, bounds in numbers.items()}
        return template.format(**(subject or self.subject()), **drawn)

    def prose(self, templates: list[str], sentences: int, subject: dict[str, str]) -> str:
        return " ".join(self.fill(each, subject) for each in self.sample(templates, sentences))

    def ask(self, *templates: str) -> str:
        """One of them, as a shopper might type it."""
        opening, closing = (self.choice(WORDS["questions"][at]) for at in ("openings", "closings"))
        return f"{opening}{self.fill(self.choice(templates))}{closing}"

    def product_question(self) -> str:
        return self.ask(*WORDS["questions"]["product"])

    def policy_question(self) -> str:
        return self.ask(*self.choice(list(WORDS["topics"].values()))["asks"])

    def unanswerable_question(self) -> str:
        return self.ask(*WORDS["questions"]["unanswerable"])
