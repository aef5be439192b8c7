"""What masks drawn by hand leave out, drawn with exact alpha: hair, leaves, wires and gaps."""

import cv2
import numpy as np

from training.core import Floats
from training.edges.native import Octets
from training.edges.planes import (
    RANDOM,
    blur,
    chance,
    floats,
    from_octets,
    outline,
    resize,
    uniform,
    waves,
)

MOST_HAIR_POINTS = 350_000
HAIR_STEP = 0.7


def _strands(body: Floats) -> tuple[Floats, Floats, Floats]:
    """Strand × point: x, y, and the share of the way to the tip. They grow outward, in tufts."""
    side = len(body)
    reach = uniform(5, 130, 1.7)
    points = int(reach / HAIR_STEP) + 2
    count = int(MOST_HAIR_POINTS / max(points, 25) * uniform(0.02, 1))
    smooth = resize(blur(resize(body, side // 4), uniform(1, 6)), side)
    edge = outline(body)
    is_hairy = waves(side, int(uniform(2, 5)))[tuple(edge.T[::-1].astype(int))]
    roots = RANDOM.choice(edge[is_hairy >= np.quantile(is_hairy, uniform(0, 0.8))], count)
    x, y = roots.astype(int).T

    def tufts(fewest: int, most: int) -> Floats:
        return floats(waves(side // 4, int(uniform(fewest, most)))[y // 4, x // 4, None])

    def scatter(most: float) -> Floats:
        return uniform(0, most, 2) * RANDOM.standard_normal((count, 1), np.float32)

    slopes = (cv2.Sobel(smooth, -1, *order)[y, x, None] for order in ((0, 1), (1, 0)))
    outward = np.arctan2(*(-slope for slope in slopes))
    along = np.linspace(0, 1, points, dtype=np.float32)
    lean = uniform(0, 0.8) * tufts(2, 6) + uniform(0, 0.4) * tufts(10, 50) + scatter(0.7)
    bend = uniform(0, 1.2) * tufts(3, 20) + scatter(2)
    heading = outward + lean + bend * along
    if chance(0.3):
        heading += uniform(0.2, 0.9) * np.sin(reach / uniform(3, 15) * along + tufts(5, 60) * 3)

    growth = uniform(0, 0.7) * tufts(2, 6) + uniform(0, 0.4) * tufts(10, 60)
    lengths = floats(RANDOM.random((count, 1)) ** uniform(0.25, 1.5)) * np.exp(growth - 0.15)
    depth = uniform(1, 3 + reach / 4) * RANDOM.random((count, 1), np.float32)
    xs = roots[:, :1] - depth * np.cos(outward) + HAIR_STEP * np.cos(heading).cumsum(1)
    ys = roots[:, 1:] - depth * np.sin(outward) + HAIR_STEP * np.sin(heading).cumsum(1)
    return floats(xs), floats(ys), floats(along / np.clip(lengths, 0.02, 1))


def hair(body: Floats) -> tuple[Floats, Floats]:
    """Its alpha, and its brightness, around 1."""
    side = len(body)
    xs, ys, along = _strands(body)
    strands = (len(xs), 1)
    thickness = uniform(0.15, 1.6, 1.3) * np.exp(0.4 * RANDOM.standard_normal(strands, np.float32))
    shades = np.exp(uniform(0.05, 0.45) * RANDOM.standard_normal(strands, np.float32))
    weights = floats(thickness * (1 - uniform(0.3, 1) * along))
    seen = (along < 1) & (np.minimum(xs, ys) >= 0) & (np.maximum(xs, ys) < side)
    places = (2 * ys[seen]).astype(int) * 2 * side + (2 * xs[seen]).astype(int)
    softness = uniform(0.35, 1.2, 2)

    def total(values: Floats) -> Floats:
        canvas = np.zeros((2 * side, 2 * side), np.float32)
        np.add.at(canvas.reshape(-1), places, values[seen])
        return blur(resize(canvas, side), softness) * (8 * HAIR_STEP * softness)

    density = total(weights)
    brightness = (total(weights * shades) + 1e-4) / (density + 1e-4)
    if chance(0.65):
        # Real fur thickens toward the skin, whose outline never shows.
        near = resize(blur(resize(body, side // 4), uniform(0.3, 0.5 + xs.shape[1] / 25)), side)
        density = density + uniform(3, 20) * near * (density + 0.5 * blur(density, 2.5))
    return 1 - np.exp(-density), brightness


def _blob(canvas: Octets, at: Floats, axes: tuple[float, float], color: list[float]) -> None:
    box = (float(at[0]), float(at[1])), axes, uniform(0, 180)
    cv2.ellipse(canvas, box, color, -1, cv2.LINE_AA)


def _wire(canvas: Octets, start: Floats, end: Floats, width: int, color: list[float]) -> None:
    along = np.linspace(0, 1, 12)[:, None]
    sag = RANDOM.normal(0, 0.4, 2) * np.linalg.norm(end - start)
    path = start + (end - start) * along + sag * along * (1 - along)
    cv2.polylines(canvas, [(path * 8).astype(np.int32)], False, color, width, cv2.LINE_AA, 3)


def gaps(body: Floats) -> Floats:
    """Holes and slits, most of them near the outline."""
    canvas = np.zeros(body.shape, np.uint8)
    size = uniform(15, 110)
    for at in RANDOM.choice(outline(body), int(uniform(2, 40, 2))):
        length = size * uniform(0.2, 1)
        _blob(canvas, at + RANDOM.normal(0, 20, 2), (length, length * uniform(0.05, 0.7)), [255])
    return from_octets(canvas)


def parts(body: Floats, color: Floats) -> tuple[Floats, Floats]:
    """Leaves on stalks, wires or a net, in shades of `color`: their colours, and their alpha."""
    canvas = np.zeros((*body.shape, 4), np.uint8)
    variety, size, width = uniform(0.03, 0.3), uniform(12, 90), int(uniform(1, 7, 2))

    def shade() -> list[float]:
        return [*np.clip(255 * color * np.exp(RANDOM.normal(0, variety)), 0, 255).tolist(), 255]

    edge = outline(body)
    if chance(0.2):
        middle, pitch = RANDOM.choice(edge), uniform(5, 22) + 2 * width
        for angle in uniform(0, 3) + np.array([0, uniform(1, 2)]):
            way = np.array([np.cos(angle), np.sin(angle)])
            for offset in np.arange(-2 * size, 2 * size, pitch):
                at = middle + offset * way[::-1] * [1, -1]
                start, end = ((at + sign * 2 * size * way).astype(int).tolist() for sign in (-1, 1))
                cv2.line(canvas, start, end, shade(), width, cv2.LINE_AA)
    else:
        slimness = uniform(0.08, 0.7) if chance(0.7) else 0
        for root in RANDOM.choice(edge, int(uniform(2, 160 if slimness else 25, 1.5))):
            tip = root + RANDOM.normal(0, 15 + size / 2, 2)
            _wire(canvas, root, tip, width, shade())
            if slimness:
                length = size * uniform(0.4, 1)
                _blob(canvas, tip, (length, length * slimness * uniform(0.6, 1.2)), shade())
    painted = from_octets(canvas)
    alpha = np.ascontiguousarray(painted[..., 3])
    light = 1 + variety / 2 * waves(len(body), int(uniform(20, 120)))
    return floats(painted[..., :3] * (light / (alpha + 1e-4))[..., None]), alpha
