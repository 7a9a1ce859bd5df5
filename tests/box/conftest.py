from tests.support.pi import pi

__all__ = ["pi"]
