"""Every variant of every shader is valid GLSL ES 3.10, within what boards allow."""
import itertools
import re
import subprocess
from pathlib import Path

from tests.commands.harness import ROOT, Case

MOST_VARYINGS = 15


def expanded(path):
    return re.sub(r'#include "(.*)"', lambda found: expanded(ROOT / found[1]), path.read_text())


def variants(source):
    """No switch, each one, each pair, and all of them."""
    conditions = " ".join(re.findall(r"^\s*#\s*(?:if|elif).*", source, re.M))
    switches = sorted({name for name in re.findall(r"\b[A-Z][A-Z_]+\b", conditions)
                       if f"#define {name}" not in source})
    for count in {0, 1, 2, len(switches)}:
        for chosen in itertools.combinations(switches, count):
            yield "#version 310 es\n" + "".join(f"#define {name}\n" for name in chosen) + source


class Shaders(Case):
    stages = sorted([*ROOT.glob("shaders/*.vert"), *ROOT.glob("shaders/*.frag")])

    def test_all_pass_the_reference_compiler(self):
        for stage in self.stages:
            for number, text in enumerate(variants(expanded(stage))):
                Path(f"{number}-{stage.name}").write_text(text)
        self.assertGreater(len(self.stages), 10)
        done = subprocess.run(["glslangValidator", *Path().iterdir()], capture_output=True,
                              text=True)
        self.assertEqual(done.returncode, 0, re.findall(r".*\nERROR.*", done.stdout))

    def test_none_uses_what_a_board_lacks(self):
        for stage in self.stages:
            code = re.sub(r"//.*|/\*[\s\S]*?\*/", "", expanded(stage))
            self.assertNotRegex(code, r"\bbuffer\b|\b[iu]?image2D|#extension|gl_PointSize", stage)
            varyings = re.findall(r"^(?:flat )?out (?:\w+p )?(?:mat(\d))?", code, re.M)
            self.assertLessEqual(sum(int(columns or 1) for columns in varyings), MOST_VARYINGS)
        self.assertNotRegex(expanded(ROOT / "shaders/splat.frag"), r"discard;|gl_FragDepth")
