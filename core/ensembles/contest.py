"""The released names of what is now in `rule_results`."""

from core.ensembles.rule_results import RuleResults, apply_rules, discord, profile_at

__all__ = ["Contest", "discord", "hold_contest", "profile_at"]

Contest = RuleResults
hold_contest = apply_rules
