"""Turns the accounts of a LoGD dump into players: make a plan, then carry it out."""

from casino.accounts.importing.plan import Plan, Reason, make_plan
from casino.accounts.importing.storing import carry_out

__all__ = ["Plan", "Reason", "carry_out", "make_plan"]
