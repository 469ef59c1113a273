"""Elo against time, as an SVG."""

import html
import math
from dataclasses import dataclass
from typing import Any

WIDTH, HEIGHT = 720, 400
LEFT, RIGHT, TOP, BOTTOM = 64, 570, 16, 350
ELO_STEP = 100
WIDEST_ELO = 1200
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000", "#7f3c8d", "#888"]


@dataclass
class Point:
    time: float
    elo: float
    low: float
    high: float

    @staticmethod
    def of(time: float, match: Any, opponent: float = 0) -> "Point":
        """From what `wildzero match --json` prints, and the opponent's Elo."""
        return Point(time, *(opponent + match[key] for key in ("elo", "elo_low", "elo_high")))


class Axes:
    """Time is on a log scale, from one power of two to another."""

    def __init__(self, points: list[Point]) -> None:
        doublings = [math.log2(point.time) for point in points]
        self.first = math.floor(min(doublings))
        self.last = math.floor(max(doublings)) + 1
        lowest = max(min(0, *(point.low for point in points)), -WIDEST_ELO)
        highest = min(max(1, *(point.high for point in points)), WIDEST_ELO)
        self.low = ELO_STEP * math.floor(lowest / ELO_STEP)
        self.high = ELO_STEP * math.ceil(highest / ELO_STEP)

    def x(self, time: float) -> int:
        share = (math.log2(time) - self.first) / (self.last - self.first)
        return round(LEFT + (RIGHT - LEFT) * share)

    def y(self, elo: float) -> int:
        share = (elo - self.low) / (self.high - self.low)
        return round(BOTTOM + (TOP - BOTTOM) * min(max(share, 0), 1))

    def grid(self, x_label: str, y_label: str) -> list[str]:
        parts = []
        for elo in range(self.low, self.high + 1, ELO_STEP):
            y, colour = self.y(elo), "#ddd" if elo else "#444"
            parts.append(f'<path d="M{LEFT} {y}H{RIGHT}" stroke="{colour}"/>')
            parts.append(text(LEFT - 8, y + 4, f"{elo:+}" if elo else "0", "end"))
        for doubling in range(self.first, self.last + 1):
            time = 2.0**doubling
            parts.append(text(self.x(time), BOTTOM + 20, f"{time:g}"))
        parts.append(text((LEFT + RIGHT) // 2, HEIGHT - 8, x_label))
        label = text(-(TOP + BOTTOM) // 2, 16, y_label)
        return [*parts, f'<g transform="rotate(-90)">{label}</g>']

    def curve(self, points: list[Point], colour: str) -> list[str]:
        corners = " ".join(f"{self.x(p.time)},{self.y(p.elo)}" for p in points)
        parts = [f'<polyline points="{corners}" fill="none" stroke="{colour}" stroke-width="2"/>']
        for p in points:
            x = self.x(p.time)
            parts.append(f'<path d="M{x} {self.y(p.low)}V{self.y(p.high)}" stroke="{colour}"/>')
            parts.append(f'<circle cx="{x}" cy="{self.y(p.elo)}" r="3" fill="{colour}"/>')
        return parts


def text(x: int, y: int, words: str, anchor: str = "middle", colour: str = "#222") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{html.escape(words)}</text>'


def draw(curves: dict[str, list[Point]], x_label: str, y_label: str) -> str:
    axes = Axes([point for points in curves.values() for point in points])
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13">',
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
        *axes.grid(x_label, y_label),
    ]
    for index, (name, points) in enumerate(curves.items()):
        colour = COLOURS[index % len(COLOURS)]
        parts += axes.curve(points, colour)
        parts.append(text(RIGHT + 16, TOP + 12 + 20 * index, name, "start", colour))
    return "\n".join([*parts, "</svg>\n"])
