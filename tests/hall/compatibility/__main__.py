"""python -m tests.hall.compatibility PROMISED PROPOSED: exits with the breaks, if there are any."""

import json
import sys
from pathlib import Path

from tests.hall.compatibility.breaks import breaks

promised, proposed = (json.loads(Path(name).read_bytes()) for name in sys.argv[1:])
if found := breaks(promised, proposed):
    sys.exit("\n".join(["That would break a released program:", *found]))
