from fixtures.random_rules import layers_learned, specials_learned, summed


def test_rules_that_are_drawn_at_random_are_learned_by_playing():
    """Of 160 games, `benchmarks.rules` finds 59% right, 11% wrong and 2.3 failed gestures a game.

    Any twelve of those miss one of these bounds about one time in a thousand.
    """
    games = 12
    learned = summed(specials_learned, range(1, games + 1))
    assert learned.right >= 0.29 * learned.rules
    assert learned.wrong <= 0.38 * learned.rules
    assert learned.failed_gestures <= 6.2 * games


def test_how_many_layers_there_are_is_learned_by_playing():
    """Of 160 games, `benchmarks.rules` finds 96% right and none wrong. Any ten pass 999 times in 1,000."""
    learned = summed(layers_learned, range(1, 11))
    assert learned.right >= 7
    assert learned.wrong <= 1
