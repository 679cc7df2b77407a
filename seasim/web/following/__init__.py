"""Following a game at a real table.

Questions, each answered by one tap, make *entries*; the entries make a one-seat record. The replay
invents the cards that the user has not seen, so nothing here may show or ask by a hidden hand.
"""
