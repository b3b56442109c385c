import subprocess
import sys

PROGRAM = """
from collections import namedtuple
from ppigui.core.kernels import kernel
{name} = namedtuple("{name}", "x")
@kernel
def first(values):
    return values.x
print(first({name}(7)))
"""


def test_machine_code_for_a_type_that_has_been_renamed_is_replaced(tmp_path):
    script = tmp_path / "program.py"
    for name in ("Old", "Renamed"):
        script.write_text(PROGRAM.format(name=name))
        assert subprocess.check_output([sys.executable, script]).strip() == b"7"
