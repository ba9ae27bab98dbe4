"""Turns the accounts of a LoGD dump into players: make a plan, then carry it out."""
