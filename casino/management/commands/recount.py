from wuerfelkrieg.records.management.commands.wuerfelkrieg_recount import Command

__all__ = ["Command"]
