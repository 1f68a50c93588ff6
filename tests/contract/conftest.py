from desks import desk, started

__all__ = ["desk", "started"]
