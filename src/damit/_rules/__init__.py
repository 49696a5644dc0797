"""The rules of Dam it!, as a program. Read the files in this order:

1. `setup`: the shuffle and the deal.
2. `turn`: whether an action is legal, and what it leads to. It draws on the next four.
3. `take`: taking a card from the river.
4. `build`: building a dam.
5. `seats`: who moves, and who moves next.
6. `ending`: when the game is over.
7. `listing`: all the legal actions.
8. `scoring`: points and winners.
9. `views`: what each seat sees.

The values that they work on, and the constants in capitals, are in `_model`. Every value is frozen,
so a function returns a new one and changes nothing. The functions take their arguments on trust:
a state is valid, and an action is well-formed. So `unchecked(State, ...)` makes a state without
checking it again. A word such as (take.price) is the id of a rule.
"""
