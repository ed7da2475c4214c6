import pytest


def approximately(value):
    """Plain data that equals other data whose scores differ only by rounding."""
    if isinstance(value, dict):
        return {key: approximately(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(approximately, value))
    return pytest.approx(value, abs=2e-4) if isinstance(value, float) else value
