"""What a game is. The names exported here are pbem's public Python surface."""

from pbem.engine.blocks import Block, Fixed, Heading, Items, Table, Text
from pbem.engine.data import Choice, Event, Field, Json, Kept, Option, Position, Prompt, Reading
from pbem.engine.errors import Ambiguous, Illegal, OrderError, PositionError, Problem, Unreadable
from pbem.engine.names import Lexicon, fold, listing, words
from pbem.engine.needs import Ask, Draw, Need, Opening, Pick, Question, Secret
from pbem.engine.rules import Rules

__all__ = [
    "Ambiguous",
    "Ask",
    "Block",
    "Choice",
    "Draw",
    "Event",
    "Field",
    "Fixed",
    "Heading",
    "Illegal",
    "Items",
    "Json",
    "Kept",
    "Lexicon",
    "Need",
    "Opening",
    "Option",
    "OrderError",
    "Pick",
    "Position",
    "PositionError",
    "Problem",
    "Prompt",
    "Question",
    "Reading",
    "Rules",
    "Secret",
    "Table",
    "Text",
    "Unreadable",
    "fold",
    "listing",
    "words",
]
