from dataclasses import dataclass

import pytest

from chalkfit.settings.declaring import setting
from chalkfit.settings.kinds import Number
from chalkfit.settings.models import FitSettings


def test_a_name_that_a_part_already_has_is_refused():
    @dataclass(frozen=True)
    class Clashing(FitSettings):
        rate: float = setting(1.0, Number())

    with pytest.raises(TypeError, match="rate"):
        Clashing.declarations()
