"""A capture and a camera."""
import csv
import math
from dataclasses import dataclass, replace
from pathlib import Path

Vector = tuple[float, float, float]
SIZE = 1280, 720


def written(vector: Vector) -> str:
    return ",".join(f"{part:.6f}" for part in vector)


def parsed(text: str) -> Vector:
    x, y, z = map(float, text.split(","))
    return x, y, z


@dataclass(frozen=True)
class View:
    name: str
    capture: Path
    up: str
    eye: Vector
    target: Vector
    fov: float

    def flags(self) -> list[str]:
        return [f"--eye={written(self.eye)}", f"--target={written(self.target)}",
                f"--fov={self.fov}", f"--up={self.up}", "--size=%dx%d" % SIZE]

    def orbited(self, degrees: float) -> "View":
        x, z = self.eye[0] - self.target[0], self.eye[2] - self.target[2]
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return replace(self, eye=(self.target[0] + x * cos + z * sin, self.eye[1],
                                  self.target[2] - x * sin + z * cos))

    def in_file_axes(self, vector: Vector) -> Vector:
        x, y, z = vector
        return {"y": (x, y, z), "-y": (x, -y, -z), "z": (x, -z, y), "-z": (x, z, -y)}[self.up]


def read_views(table: Path) -> list[View]:
    with table.open(encoding="utf-8-sig") as rows:
        return [View(row["name"], (table.parent / row["capture"]).resolve(), row["up"],
                     parsed(row["eye"]), parsed(row["target"]), float(row["fov"]))
                for row in csv.DictReader(rows, delimiter="\t")]
