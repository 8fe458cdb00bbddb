"""El Caballero, base game and expansion. docs/el-caballero-rulings.md numbers its rules."""

from pbem.games.el_caballero.rules import ElCaballero, ElCaballeroExpansion

__all__ = ["ElCaballero", "ElCaballeroExpansion"]
