"""`splitwood combine`: every rule on one table of members' outputs."""

import argparse
import json
import os
from dataclasses import replace
from typing import Any

import numpy as np

from core import limits
from core.ensembles.combiners import RULES
from core.ensembles.profiles import PROFILES, Profile, load_profile, read_profile
from core.errors import InputError
from core.explain import combining
from core.values import Reals
from splitwood.commands.arguments import reader
from splitwood.commands.data import add_file_arguments, file_name, file_options, read_bytes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "profile",
        metavar="PROFILE",
        help="a file with a row for each member, a column for each class and perhaps one called weight; "
        f"or one of {', '.join(PROFILES)}",
    )
    add("--ranks", action="store_true", help="the cells are ranks, 1 the best, and not probabilities")
    add("--laplace", metavar="N", type=reader(Reals(1, limits.ROWS)), help="smooth, as if counted on N rows")
    add("--format", choices=("text", "json"), default="text")

    add_file_arguments(parser)


def run(options: argparse.Namespace) -> str:
    profile = _load(options)
    if options.laplace:
        profile = profile.smoothed(options.laplace)
    profile = replace(profile, notices=(*profile.notices, *combining.label_ties(profile)))
    if options.format == "json":
        return json.dumps(_as_json(profile), ensure_ascii=False, indent=2) + "\n"
    return "\n".join(_as_text(profile)) + "\n"


def _load(options: argparse.Namespace) -> Profile:
    source = options.profile
    if source in PROFILES:
        return load_profile(source)
    if source.isidentifier() and not os.path.lexists(source):
        raise InputError(f"There is no file or profile called '{source}'. There are {', '.join(PROFILES)}.")
    return read_profile(read_bytes(source), file_name(source), file_options(options), options.ranks)


def _as_json(profile: Profile) -> dict[str, Any]:
    rules: dict[str, dict[str, Any]] = {
        key: {"scores": None, "winners": [], "note": combining.NEEDS_PROBABILITIES} for key in RULES
    }
    for key, verdict in profile.verdicts.items():
        rules[key] = {
            "scores": verdict.scores.tolist(),
            "winners": combining.winners(profile, verdict),
            "note": combining.verdict_sentence(profile, verdict),
        }
        if verdict.rule.logarithmic:
            rules[key]["log_scores"] = [float(log) if np.isfinite(log) else None for log in verdict.folded]
    return {"classes": profile.classes, "notices": profile.notices, "rules": rules}


def _as_text(profile: Profile) -> list[str]:
    lines = [combining.agreement_sentence(profile)]
    lines += [f"Note: {notice}" for notice in profile.notices]
    for key, rule in RULES.items():
        lines += ["", f"{rule.title}: {combining.rule_formula(key).text}"]
        if verdict := profile.verdicts.get(key):
            lines += [f"  {line.text}" for line in combining.score_working(profile, verdict)]
            lines.append(f"  {combining.verdict_sentence(profile, verdict)}")
        else:
            lines.append(f"  {combining.NEEDS_PROBABILITIES}")
    return lines
