"""A profile in a link: classes=A,B&probabilities=0.6,0.4:0,1&weights=2,1, or with ranks=1,2:2,1."""

import csv
import io
from collections.abc import Iterable, Sequence

from core.ensembles.profiles import Profile


def profile_params(profile: Profile) -> dict[str, str]:
    """The parameters of a link that opens this profile on /combine."""
    outputs = profile.outputs
    params = {
        "classes": write_names(profile.classes),
        "ranks" if outputs.ranked else "probabilities": write_rows(outputs.support),
    }
    if (outputs.weights != 1).any():
        params["weights"] = write_numbers(outputs.weights)
    if profile.members != numbered("member ", len(profile.members)):
        params["names"] = write_names(profile.members)
    return params


def write_numbers(numbers: Iterable[float]) -> str:
    """Twelve figures keep every tie, and every lack of one."""
    return ",".join(f"{number:.12g}" for number in numbers)


def write_rows(rows: Iterable[Iterable[float]]) -> str:
    return ":".join(map(write_numbers, rows))


def write_names(names: Sequence[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(names)
    return line.getvalue()


def numbered(stem: str, count: int) -> tuple[str, ...]:
    """The names that a link need not spell out."""
    return tuple(f"{stem}{number}" for number in range(1, count + 1))
