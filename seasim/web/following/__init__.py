"""Following a game at a real table.

Questions, each answered by one tap, make *entries*; the entries make a one-seat record. The replay
invents the cards that the user has not seen, so whatever is shown or asked goes by `Sight`.
"""
