from pkgutil import iter_modules

import pytest

# A step that fails then shows both the amount that was expected and the one that was found.
pytest.register_assert_rewrite(*(f"{__name__}.{module.name}" for module in iter_modules(__path__)))
