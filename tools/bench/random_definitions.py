"""Prints random Fairy-Stockfish definitions, for tools/bench/compare_rules.

Usage: random_definitions.py COUNT SEED
"""

import argparse
import random

PARENTS = """chess normal fairy fischerandom nocastle torpedo berolina pawnsideways 3check 5check
kingofthehill racingkings horde crazyhouse loop chessgi pocketknight misere losers giveaway
antichess suicide codrus extinction kinglet threekings nocheckatomic atomic amazon almost knightmate
shatranj gardner losalamos breakthrough capablanca capahouse gothic embassy janus centaur chancellor
grand armageddon pawnback legan makruk makpong cambodian asean shatar spartan coregal atomar
petrified placement sittuyin seirawan shouse minishogi kyotoshogi micro dobutsu gorogoro shoshogi
minixiangqi xiangqi janggi duck snailtrail isolation jesonmor clobber ataxx flipello
gustav3""".split()
TYPES = """knight bishop rook queen fers alfil fersAlfil silver aiwok bers archbishop chancellor
amazon knibis biskni kniroo rookni shogiPawn lance shogiKnight gold dragonHorse clobber breakthrough
immobile cannon soldier horse elephant janggiElephant janggiCannon banner wazir commoner
centaur""".split()
ATOMS = """W F D N A H C Z G K R B Q W F K N R2 B3 Q2 WW NN N2 K2 nN nD nA nZ nR pR pB pQ pW gQ gR
pR2 pB3""".split()
DIRECTIONS = "f b l r v s fh bh lh rh hl hr fs bs fl lf rb br ff fb lr sf vr fbs".split()
PAWNS = """fmWfceFifmnD fmFfceWifmnA fsmWfceFifmnD fmWfcF fmWfcFifmW3 fbmWfceFifmnD fmWfceFifmD
fW fsW fmWfF""".split()
SWITCHES = """mustCapture checking dropChecks doubleStep castling mandatoryPawnPromotion
mandatoryPiecePromotion immobilityIllegal flyingGeneral perpetualCheckIllegal stalematePieceCount
firstRankPawnDrops promotionZonePawnDrops dropLoop mustDrop shogiPawnDropMateIllegal""".split()
RARE_SWITCHES = """pass passOnStalemate passWhite makpongRule shatarMateRule dupleCheck
pieceDemotion piecePromotionOnCapture dropPromoted nFoldValueAbsolute oppositeCastling
castlingDroppedPiece dropOppositeColoredBishop sittuyinRookDrop sittuyinPromotion
adjudicateFullBoard""".split()
COLORS = ("White", "Black")


class Definition:
    """One section, which either tweaks a parent or sets up a board of its own."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.keys: dict[str, object] = {}
        self.files = 5
        self.ranks = 5
        self.letters = "p"

    def chance(self, odds: float) -> bool:
        return self.rng.random() < odds

    def maybe(self, odds: float, key: str, *values: object) -> None:
        if self.chance(odds):
            self.keys[key] = self.rng.choice(values)

    def some(self, most: int = 2) -> str:
        count = self.rng.randint(1, min(most, len(self.letters)))
        return "".join(self.rng.sample(self.letters, count))

    def region(self) -> str:
        words = []
        for _ in range(self.rng.randint(1, 5)):
            file = chr(ord("a") + self.rng.randrange(self.files))
            rank = self.rng.randint(1, self.ranks)
            words.append(self.rng.choice([f"*{rank}", f"*{rank}", f"{file}*", f"{file}{rank}"]))
        return " ".join(words)

    def betza(self) -> str:
        return "".join(
            ("i" if self.chance(0.06) else "")
            + (self.rng.choice(DIRECTIONS) if self.chance(0.5) else "")
            + self.rng.choice(["", "", "", "m", "c"])
            + self.rng.choice(ATOMS)
            + " "
            for _ in range(self.rng.randint(1, 3))
        ).strip()

    def add_army(self) -> None:
        rng = self.rng
        self.files, self.ranks = rng.choice([(8, 8), (8, 8), (6, 6), (5, 7), (9, 9), (10, 10)])
        self.keys.update(maxFile=self.files, maxRank=self.ranks, pawn="p", rook="r")
        self.letters = "prxyz"
        for number, letter in enumerate("xy", start=2):
            self.keys[f"customPiece{number}"] = f"{letter}:{self.betza()}"
        self.keys[rng.choice([name for name in TYPES if name not in ("rook", "commoner")])] = "z"
        if self.chance(0.3):
            del self.keys["pawn"]
            self.keys["customPiece1"] = f"p:{rng.choice(PAWNS)}"
            self.maybe(0.7, "pawnTypes", "p")
        self.add_king()
        self.keys["promotionPieceTypes"] = self.some(3).replace("p", "r")
        self.keys["promotionRegionWhite"] = f"*{self.ranks}"
        self.keys["doubleStepRegionBlack"] = f"*{self.ranks - 1}"
        self.keys["castlingKingsideFile"] = self.files - 1
        back = [rng.choice("rxxyyzz11") for _ in range(self.files)]
        back[0] = back[-1] = "r"
        back[self.files // 2] = "k"
        if "commoner" in self.keys and self.chance(0.3):
            back[1] = "k"
        pawns = [rng.choice("ppppp1x") for _ in range(self.files)]
        rows = [back, pawns] + [["1"] * self.files] * (self.ranks - 4)
        rows += [[square.upper() for square in row] for row in (pawns, back)]
        if self.ranks > 4 and self.chance(0.1):
            rows[2] = [rng.choice("111*") for _ in range(self.files)]
        hand = f"[{(held := self.some()).upper()}{held}]" if self.chance(0.2) else ""
        self.maybe(1 if hand else 0.1, "pieceDrops", "true")
        self.maybe(0.6 if "pieceDrops" in self.keys else 0.02, "capturesToHand", "true")
        checks = f"{rng.randint(1, 4)}+{rng.randint(1, 4)} " if self.chance(0.1) else ""
        self.keys["checkCounting"] = "true" if checks else "false"
        self.keys["startFen"] = (
            f"{'/'.join(map(compress, rows))}{hand} {rng.choice('wwb')} "
            f"{rng.choice(['KQkq', 'KQkq', 'Kq', '-'])} - {checks}{rng.choice([0, 0, 5])} 1"
        )

    def add_king(self) -> None:
        if self.chance(0.65):
            self.keys["king"] = f"k:{self.betza()}" if self.chance(0.15) else "k"
            return
        self.keys.update(commoner="k", castlingKingPiece="k", extinctionPieceTypes="k")
        self.keys["extinctionValue"] = self.rng.choice(["loss", "loss", "loss", "win", "none"])
        self.maybe(0.5, "extinctionPseudoRoyal", "true")
        self.maybe(0.3, "blastOnCapture", "true")
        self.maybe(0.1, "blastImmuneTypes", self.some())

    def add_rules(self) -> None:
        for key in SWITCHES:
            self.maybe(0.08, key, "true", "false")
        for key in ("stalemateValue", "checkmateValue", "nFoldValue"):
            self.maybe(0.12, key, "win", "loss", "draw")
        self.maybe(0.3, "nMoveRule", 0, 4, 8, 15)
        self.maybe(0.3, "nFoldRule", 0, 1, 2, 2, 4)
        for key in ("promotionRank", "doubleStepRank", "doubleStepRankMin", "soldierPromotionRank"):
            self.maybe(0.04, key, *range(1, self.ranks + 1))
        for color in COLORS:
            for key in ("promotion", "doubleStep", "tripleStep", "enPassant", "drop"):
                self.maybe(0.04, f"{key}Region{color}", self.region(), self.region(), "-")
            piece = self.rng.choice(["Pawn", "Rook", "King", "CustomPiece2"])
            self.maybe(0.05, f"mobilityRegion{color}{piece}", self.region())
        for key in ("pawnTypes", "promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"):
            suffix = "" if key == "pawnTypes" else self.rng.choice(("", *COLORS))
            self.maybe(0.04, key + suffix, self.some(), "-")
        self.maybe(0.15, "promotedPieceType", f"{self.some(1)}:{self.rng.choice('rz')}")
        self.maybe(0.08, "promotionLimit", f"r:{self.rng.randint(1, 3)}")
        self.maybe(0.08, "dropNoDoubled", self.some())
        self.maybe(0.04, "dropNoDoubledCount", 0, 1, 2)
        self.maybe(0.03, "queen", "q", "-")

    def add_parts(self) -> None:
        for key in RARE_SWITCHES:
            self.maybe(0.025, key, "true")
        self.maybe(0.04, "wallingRule", "static", "duck", "arrow", "past", "edge")
        if "wallingRule" in self.keys:
            self.maybe(0.4, "wallOrMove", "true")
            self.maybe(0.3, "wallingRegion" + self.rng.choice(("", *COLORS)), self.region())
        self.maybe(0.03, "petrifyOnCaptureTypes", self.some())
        self.maybe(0.03, "mutuallyImmuneTypes", self.some())
        self.maybe(0.03, "diagonalLines", self.region())
        self.maybe(0.04, "enclosingDrop", "reversi", "ataxx", "snort", "top")
        self.maybe(0.02, "flipEnclosedPieces", "reversi", "ataxx", "quadwrangle")
        self.maybe(0.02, "countingRule", "makruk", "cambodian", "asean")
        self.maybe(0.05, "materialCounting", "janggi", "unweighted", "whitedrawodds")
        self.maybe(0.02, "castlingWins", "K", "q", "KQkq")
        for key in ("castlingRookKingsideFile", "castlingRookQueensideFile"):
            self.maybe(0.02, key, *"abcde")

    def add_connections(self) -> None:
        if not self.chance(0.08):
            return
        self.maybe(1, self.rng.choice(["connectN", "collinearN", "connectNxN"]), 2, 3, 4, 5)
        self.maybe(0.7, "connectPieceTypes", self.some())
        self.maybe(0.3, "connectValue", "loss", "draw")
        for direction in ("Horizontal", "Vertical", "Diagonal"):
            self.maybe(0.7 if direction == "Horizontal" else 0.2, f"connect{direction}", "false")

    def add_endings(self) -> None:
        if self.chance(0.15):
            self.keys["flagRegionWhite"] = f"*{self.ranks - 1}"
            self.maybe(0.7, "flagRegionBlack", "*2", "c3 d3")
            self.maybe(0.8, "flagPiece", "k", self.some(), "*", "-")
            self.maybe(0.2, "flagPieceCount", 0, 2)
            self.maybe(0.2, "flagMove", "true")
            self.maybe(0.2, "flagPieceSafe", "true")
            self.maybe(0.1, "flagPieceBlockedWin", "true")
        if self.chance(0.1):
            self.keys["extinctionValue"] = self.rng.choice(["win", "loss", "draw"])
            self.keys["extinctionPieceTypes"] = self.rng.choice([self.some(), "*"])
            self.maybe(0.3, "extinctionPieceCount", 1, 2)
            self.maybe(0.1, "extinctionOpponentPieceCount", 1, 2)
            self.maybe(0.1, "extinctionPseudoRoyal", "true")


def compress(row: list[str]) -> str:
    """A rank of a FEN, from squares of which the empty ones are "1"."""
    text = "".join(row)
    for gap in range(len(row), 1, -1):
        text = text.replace("1" * gap, f"({gap})" if gap < 10 else "(ten)")
    return text.replace("ten", "10").replace("(", "").replace(")", "")


def section(rng: random.Random, number: int) -> str:
    definition = Definition(rng)
    if definition.chance(0.6):
        parent = rng.choice(["", "", ":chess", ":fairy"])
        definition.add_army()
    elif number > 0 and definition.chance(0.3):
        parent = f":random{rng.randrange(number)}"
    else:
        parent = f":{rng.choice(PARENTS)}"
    definition.add_rules()
    definition.add_parts()
    definition.add_connections()
    definition.add_endings()
    lines = [f"{key} = {value}" for key, value in definition.keys.items()]
    rng.shuffle(lines)
    return "\n".join([f"[random{number}{parent}]", *lines, ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("seed", type=int)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    for number in range(arguments.count):
        print(section(rng, number))


if __name__ == "__main__":
    main()
