"""El Grande, by Wolfgang Kramer and Richard Ulrich."""

from pbem.games.el_grande.rules import ElGrande, ElGrande1995

__all__ = ["ElGrande", "ElGrande1995"]
