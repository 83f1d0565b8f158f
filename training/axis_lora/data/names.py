"""People and places to fill slots with."""

from dataclasses import dataclass
from random import Random

from faker import Faker

# Not it_IT: its cities come out in an order that differs from one process to the next.
LOCALES = ("en_GB", "en_US", "en_IE", "en_IN", "en_NZ", "es_ES", "fr_FR", "de_DE", "nl_NL", "sv_SE")
DRAWS_PER_LOCALE = 400
RELATIONS = (
    *("Mum", "Dad", "Mom", "Gran", "Grandad", "Grandma", "Grandpa", "Nan", "Mother", "Father"),
    *(f"my {kin}" for kin in ("brother", "sister", "son", "daughter", "wife", "husband")),
    *(f"my {kin}" for kin in ("aunt", "uncle", "cousin", "niece", "nephew", "parents")),
    *(f"my {role}" for role in ("boss", "neighbour", "flatmate", "partner", "landlord")),
)
TITLES = ("Mr", "Mrs", "Miss", "Dr", "Captain", "Professor")


@dataclass(frozen=True)
class Names:
    first_names: list[str]
    surnames: list[str]
    places: list[str]

    @classmethod
    def generate(cls, seed: int) -> "Names":
        first_names, surnames, places = set(), set(), set()
        for locale in LOCALES:
            faker = Faker(locale)
            faker.seed_instance(seed)
            for _ in range(DRAWS_PER_LOCALE):
                first_names.add(faker.first_name())
                surnames.add(faker.last_name())
            for _ in range(DRAWS_PER_LOCALE // 8):
                places.add(faker.city())
        # Most of Faker's cities are invented; those of its gazetteer are real.
        english = Faker("en_US")
        english.seed_instance(seed)
        for _ in range(DRAWS_PER_LOCALE * 4):
            places.add(english.location_on_land()[2])
            places.add(english.country())
        short_places = [place for place in places if len(place.split()) <= 2]
        return cls(sorted(first_names), sorted(surnames), sorted(short_places))

    def person(self, random: Random) -> str:
        forms = (
            random.choice(self.first_names),
            random.choice(RELATIONS),
            f"{random.choice(self.first_names)} {random.choice(self.surnames)}",
            f"{random.choice(TITLES)} {random.choice(self.surnames)}",
        )
        return random.choices(forms, weights=(70, 18, 6, 6))[0]
