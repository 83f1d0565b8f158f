"""Invented diaries and chats. As in real ones, the same few people and places keep recurring."""

from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from random import Random

from axis_lora.data.events import Corpus, Event, Source
from axis_lora.data.memories import DateStyle, Header, Memory, Setting
from axis_lora.data.names import Names

CHAT_SHARE = 0.35
LONG_SHARE = 0.15
LONG_WORDS = (90, 330)
ASIDE_SHARE = 0.35
CAST_SIZE = 5
DATE_STYLES: dict[DateStyle, int] = {"app": 62, "clock first": 18, "slashes": 14, "undated": 6}
DIARY_SOURCES: dict[Source, int] = {"diary": 42, "note": 20, "article": 26, "journal": 12}
CHAT_SOURCES: dict[Source, int] = {"chat": 55, "diary": 15, "talk": 25, "journal": 5}
DIARY_ASIDES: tuple[Source, ...] = ("journal", "diary", "talk")
LONG_ASIDES: tuple[Source, ...] = ("article", "article", "journal", "talk")

GREETINGS = ("Hey {}!", "Thanks, {}!", "Wow, {}.", "Hi {}, good to hear from you.", "Oh {}!")
COMPANY = ("{person} was there too.", "Told {person} about it.", "Saw {person} after.")
SMALL_TALK = (
    "That sounds great! How did it go?",
    "How have you been? What's new with you?",
    "I really appreciate it. It means a lot to me.",
    "So glad to hear that. Keep it up!",
    "What got you into that? Tell me more.",
    "Take care, talk soon!",
    "You're right, it matters so much to do what you love.",
    "Sorry to hear that. Let me know if I can help.",
    "Any plans for the weekend?",
    "That looks amazing, you must be so proud.",
    "See you there. Can't wait!",
    "Ha, same here.",
)


@dataclass(frozen=True)
class Diary:
    corpus: Corpus
    random: Random
    is_chat: bool
    is_long: bool
    date_style: DateStyle
    place_share: float
    first_day: date
    span_days: int
    people: list[str]
    places: list[str]
    authors: list[str]

    @classmethod
    def invent(cls, corpus: Corpus, names: Names, random: Random) -> "Diary":
        is_chat = random.random() < CHAT_SHARE
        year = random.randint(2008, 2030) if random.random() < 0.8 else random.randint(1850, 2007)
        people: dict[str, None] = {}
        while len(people) < CAST_SIZE:
            people[names.person(random)] = None
        return cls(
            corpus=corpus,
            random=random,
            is_chat=is_chat,
            is_long=random.random() < LONG_SHARE,
            date_style=random.choices(list(DATE_STYLES), list(DATE_STYLES.values()))[0],
            place_share=0.0 if is_chat else random.choice((0.0, 0.5, 1.0)),
            first_day=date(year, 1, 1) + timedelta(days=random.randrange(365)),
            span_days=random.choice((200, 400, 1000, 3000)),
            people=list(people),
            places=random.sample(names.places, CAST_SIZE),
            authors=random.sample(names.first_names, 2),
        )

    def draw_event(self) -> Event:
        """An event that a query can be made for."""
        sources = CHAT_SOURCES if self.is_chat else DIARY_SOURCES
        while True:
            source = self.random.choices(list(sources), list(sources.values()))[0]
            event = self.random.choice(self.corpus[source])
            if event.queries or len(event.keywords) >= 2:
                return event

    def draw_setting(self) -> Setting:
        random = self.random
        return Setting(
            day=self.first_day + timedelta(days=random.randrange(self.span_days)),
            place=random.choice(self.places),
            person=random.choice(self.people),
            author=random.choice(self.authors),
        )

    def draw_header(self) -> Header:
        return Header(
            date_style=self.date_style,
            clock=time(self.random.randrange(24), self.random.randrange(60)),
            has_place=self.random.random() < self.place_share,
            has_author=self.is_chat,
        )

    def write(self, event: Event, setting: Setting) -> Memory:
        """The event among whatever else was on the writer's mind."""
        asides = self._draw_asides()
        parts = [aside.text for aside in asides]
        parts.insert(self.random.randint(0, min(len(parts), 2)), event.text)
        if "{person}" not in event.text and self.random.random() < 0.25:
            parts.append(self.random.choice(COMPANY))
        if self.is_chat and self.random.random() < 0.4:
            parts.insert(0, self._greeting(setting))
        return Memory(event, " ".join(parts), setting, self.draw_header(), asides)

    def small_talk(self, setting: Setting) -> Memory:
        """A message with the right names in it and nothing to find."""
        setting = replace(setting, author=self.random.choice(self.authors))
        lines = self.random.sample(SMALL_TALK, self.random.randint(1, 2))
        if self.random.random() < 0.3:
            lines.append(self.random.choice(self.corpus["talk"]).text)
        text = " ".join((self._greeting(setting), *lines))
        return Memory(Event("talk", text), text, setting, self.draw_header())

    def other_author(self, author: str) -> str:
        return self.authors[1 - self.authors.index(author)]

    def _greeting(self, setting: Setting) -> str:
        return self.random.choice(GREETINGS).format(self.other_author(setting.author))

    def _draw_asides(self) -> tuple[Event, ...]:
        random = self.random
        if self.is_long:
            wanted_words, sources = random.randint(*LONG_WORDS), LONG_ASIDES
        elif random.random() < ASIDE_SHARE:
            wanted_words = random.randint(1, 25)
            sources = ("talk",) if self.is_chat else DIARY_ASIDES
        else:
            return ()
        asides = []
        while wanted_words > 0:
            asides.append(random.choice(self.corpus[random.choice(sources)]))
            wanted_words -= len(asides[-1].text.split())
        return tuple(asides)
