"""Playing a game in a test, with the solver as the judge of what is legal."""

import solver


def legal(game):
    return solver.legal_swaps(solver.Board(game.resting()))


def illegal(game):
    swaps = legal(game)
    pairs = [((row, col), (row, col + 1)) for row in range(7) for col in range(6)]
    return next(pair for pair in pairs if pair not in swaps)


def drag(game, first, second):
    game.press(*game.layout.centre(first))
    game.move(*game.layout.centre(second))
    game.release(*game.layout.centre(second))


def click(game, spot):
    game.press(*game.layout.centre(spot))
    game.release(*game.layout.centre(spot))


def middle(box):
    left, top, width, height = box
    return left + width // 2, top + height // 2


def click_box(game, box):
    game.press(*middle(box))
    game.release(*middle(box))


def make_a_move(game):
    if taps := [spot for spot, power in game.specials().items() if power != "blast"]:
        click(game, taps[0])
    elif swaps := legal(game):
        drag(game, *swaps[-1])
