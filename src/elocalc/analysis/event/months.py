"""Where `service/event/listed.py` still finds this function."""

from elocalc.model.periods import month_number

__all__ = ["month_number"]
