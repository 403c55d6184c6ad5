"""Weights of evidence over the values that something may have."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

SURE = 6.0
"""A lead. One cell of a board that is as foreseen weighs 1."""
_MOST_LEAD = 2 * SURE  # So that no belief is final.

_Value = TypeVar("_Value")


class Belief(Generic[_Value]):
    """Of equals, the first value is believed."""

    def __init__(self, values: Iterable[_Value], prior: Mapping[_Value, float] | None = None) -> None:
        self._weights = dict.fromkeys(values, 0.0)
        self.weigh(prior or {})

    @property
    def values(self) -> list[_Value]:
        return list(self._weights)

    @property
    def best(self) -> _Value:
        return self.best_given({})

    @property
    def lead(self) -> float:
        """Of the best over the next."""
        return -sorted(self._weights.values())[-2]

    def lead_over(self, value: _Value) -> float:
        return -self._weights[value]

    def best_given(self, prior: Mapping[_Value, float]) -> _Value:
        return max(self._weights, key=lambda value: self._weights[value] + prior.get(value, 0))

    def weigh(self, evidence: Mapping[_Value, float]) -> None:
        weights = {value: weight + evidence.get(value, 0) for value, weight in self._weights.items()}
        most = max(weights.values())
        self._weights = {value: max(weight - most, -_MOST_LEAD) for value, weight in weights.items()}
