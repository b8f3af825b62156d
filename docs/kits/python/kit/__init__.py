"""The rules of Colours and Tiles, and all the talking to Parlour.

    position.py   what a position of either game can do: start here
    colours.py    the rules of Colours
    tiles.py      the rules of Tiles
    grid.py       the names of cells, and which are next to which
    protocol.py   reads each turn, and prints your move
"""

from .colours import Colours
from .position import Position, Result
from .protocol import read_position, run
from .tiles import Tiles

__all__ = [
    "Colours",
    "Position",
    "Result",
    "Tiles",
    "read_position",
    "run",
]
