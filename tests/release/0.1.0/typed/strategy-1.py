from seasim.strategy import Call, Greedy, parameter


class Bettor(Greedy):
    """Always bets."""

    bet_from = parameter(7, "the card points from which it bets", 1, 20)

    def call(self, view):
        return Call.LAST_CHANCE if view.points >= self.bet_from else view.inherited()
