"""The evaluator agrees with CPython on small programs, or says that it does not model them."""

import linecache
from collections import Counter
from itertools import count
from random import Random
from textwrap import dedent, indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from damit import Card

from .comparing import Evaluated
from .evaluator.terms import unknown
from .unknowns import Unknowns, boolean, card, sorted_cards

pytestmark = pytest.mark.once

# Every program has these arguments: two integers, a truth value, a card, a sorted hand, and a pile.
START = "n, xs = a, [b, 1]\nys = xs\n"
GRAMMAR = {
    "I": [
        *["a", "b", "n", "0", "2", "-1", "(I + I)", "(I - I)", "(I * 3)", "(I // 2)", "(I % 3)"],
        *["(I + B)", "(I if B else I)", "(I or I)", "(I and I)", "abs(I)", "min(I, I)", "max(L)"],
        *["len(L)", "len(H)", "L[I]", "sum(L)", "L.count(I)", "H.count(C)", "C.build_value"],
        *["sum(x.build_value for x in H if x.species)", "len(set(H))", "L.index(I)"],
        *["next((x for x in L if x > I), 7)", "max(L, key=abs, default=I)"],
    ],
    "B": [
        *["flag", "(I < I)", "(I <= I <= I)", "(I == I)", "(not I)", "(B and B)", "(B or B)"],
        *["(C is C)", "(C == 'G')", "(C < C)", "(C in H)", "(I in L)", "(L == L)", "(H != H)"],
        *["any(x > I for x in L)", "all(x.species for x in H)", "((I, I) < (I, I))", "bool(H)"],
        *["(C.species is None)", "(xs is ys)", "(B == I)"],
    ],
    "C": ["one", "Card.GARBAGE", "Card.O2", "H[I]", "(C if B else C)"],
    "L": [
        *["xs", "ys", "[I, I]", "[]", "(L + L)", "L[I:]", "L[:I]", "L[::-1]", "sorted(L)"],
        *["[x + I for x in L if x != I]", "[*L, I]", "(L if B else L)", "([I] * (I % 3))"],
        *["[i * 2 - x for i, x in enumerate(L)]", "[x - y for x, y in zip(L, L)]"],
    ],
    "H": [
        *["hand", "pile", "(C, C)", "(H + H)", "H[I:]", "H[:I]", "H[::-1]", "tuple(sorted(H))"],
        *["tuple(x for x in H if x != C)", "(H or H)", "tuple(sorted(H, reverse=True))"],
    ],
    "S": [
        *["n = I", "n += I", "xs = L", "ys = L", "xs += L", "xs.append(I)", "ys.remove(I)"],
        *["xs[I] = I", "n = xs.pop()", "hand = H", "one = C", "a, b = L", "xs = sorted(xs)"],
        *["if B:\n    return I", "if B:\n    S\nelse:\n    S", "if I:\n    S"],
        *["for b in tuple(L):\n    S", "for b in tuple(L):\n    if B:\n        break\n    S"],
        *["for b in (1, 2):\n    if B:\n        continue\n    S"],
        *["for x in H:\n    n += x.build_value", "for x in H:\n    if x == C:\n        return x"],
        *["try:\n    S\n    S\nexcept (IndexError, ValueError):\n    S", "assert B"],
    ],
}
# Each of these has misled, or could mislead, a simpler evaluator.
TRICKY = [
    *[f"return type({x}).__name__" for x in ("range(a)", "xs.pop", "lambda: 1")],
    "items = (x for x in xs)\nreturn sum(items) + sum(items)",
    "items = (x + n for x in xs)\nn = 5\nxs.append(3)\nreturn sum(items)",
    "for x in xs:\n    if len(xs) < 4:\n        xs.append(x)\nreturn xs",
    "for x in (y + n for y in xs):\n    n += x\nreturn n",
    "return any(xs[i] for i in (1, 5))",
    "return [f() for f in [lambda: x for x in xs]]",
    "f = lambda: n\nn = b\nreturn f()",
    "rows = [[]] * 2\nrows[0].append(a)\nreturn len(rows[1])",
    "rows = [[] for _ in hand]\nif len(rows) > 1:\n    rows[0].append(a)\n    return len(rows[1])",
    "for x in hand:\n    n += n\nreturn n",
    "for x in hand:\n    if len(ys) < 3:\n        xs.append(1)\nreturn xs",
    "for x in hand:\n    n = n + 1\nreturn n",
    "x = one\nfor x in hand:\n    pass\nreturn x",
    "return sum(1 for x in pile for y in pile if x == y)",
    "return sum(pile.count(x) for x in pile)",
    "return (a + 1000) is (a + 1000), one is Card.O2, str(one) is one",
    "return list(set(xs))",
    "try:\n    xs.append(1)\n    xs[a]\n    xs.append(2)\nexcept IndexError:\n    pass\nreturn xs",
    "if flag:\n    late = 1\nreturn late",
    "return flag + flag, flag & flag, -flag, sum([flag]), max(flag, 0), flag or 0",
    "for x in hand:\n    if (a := 7):\n        n += 1\nreturn a",
    "x = one\nlook = lambda: x\nfor x in hand:\n    n += look().build_value\nreturn n",
    "return sum(iterable=xs)",
    "nan = 1e999 - 1e999\nreturn nan in [nan, a]",
    "raise ValueError from xs",
    "def items():\n    yield xs\n    xs.append(3)\n    yield xs\nreturn [len(x) for x in items()]",
    "return () * (a * 10**30), [a] * -(a * 10**30)",
    "return str(a) in str(a).encode()",
    "for _ in xs:\n    try: xs[9]\n    except IndexError as n: break\nreturn n is None",
    "kind = ValueError\ntry:\n    kind = IndexError\n    xs[9]\nexcept kind:\n    return 1",
    "return a // -2, a % -2",
    "return sorted([(1, a), (1, b), (0, 9)], key=lambda x: x[0], reverse=True)",
    "r = list(hand)\nr.remove(Card.O3)\nreturn len([x for i, x in enumerate(r) if i < 5])",
    "r = [Card.A1, one]\ntry:\n for x in hand: r.remove(x)\nexcept ValueError: pass\nreturn r[:]",
    "r = [Card.A1]\nfor x in hand:\n    if x in r:\n        r.remove(x)\nreturn len(r)",
    "for v in (n + c.build_value for c in hand):\n    n = 5\n    if v > 1:\n        return v",
    "return str(one) in Card",
    "return max(None for c in hand if c is Card.A1)",
    "return sorted(hand, key=lambda c: c.species)",
    "return sorted([0, 1], key=lambda x: xs[9] if x else xs.index(77), reverse=True)",
    "return max([None, 1, 2], key=lambda x: xs[9] if x == 2 else x)",
    "return [y for x in (1,) for y in (x + k for k in (1, 2)) for x in (7,)]",
    "unused = enumerate(xs, None)\nreturn 1",
    "try:\n    xs[0]\nexcept Typo:\n    pass\nreturn 1",
    "for x in hand:\n    try:\n        xs[a]\n    except IndexError:\n        return 1\nreturn n",
    "return sorted(key=abs)",
    "t = (1,) if b else ()\nr = (1, t[2]) if t[2:] else (1,)\nreturn 7 if a else r.index(1)",
    "t = (1, ()[a]) if flag else (1,)\nreturn t.index(1), len(set(t))",
    "n = 1\nfor x in (1, -1) + (0,) * a:\n    n += x * n\nreturn n",
    "return list(zip(zip((1,), (), strict=ys), [ys.pop(), ys.pop()]))",
    "errors = [ValueError() for _ in [0] * 2 + [0] * a]\nreturn (errors[-1],) == (errors[-2],)",
    "ks = [KeyError]\ntry:\n    ks[0] = IndexError\n    ks[1]\nexcept ks[0]:\n    return 1",
    "def items():\n    [x for x in (yield)]\n    return 1\nreturn items() == 1",
]
SOME_CARDS = st.sampled_from([Card.A1, Card.COLLECTOR, Card.GARBAGE, Card.O2, Card.O3])
ARGUMENTS = st.tuples(
    st.integers(-3, 4),
    st.integers(-3, 4),
    st.booleans(),
    SOME_CARDS,
    st.lists(SOME_CARDS, max_size=4).map(lambda cards: tuple(sorted(cards))),
    st.lists(SOME_CARDS, max_size=3).map(tuple),
)
numbers = count()


def generated(kind, rng, depth):
    """The first three forms of a kind are the simplest."""
    form, text = rng.choice(GRAMMAR[kind][: None if depth > 0 else 2]), ""
    for place, letter in enumerate(form):
        around = form[max(place - 1, 0) : place] + form[place + 1 : place + 2]
        if letter not in GRAMMAR or any(each.isalpha() for each in around):
            text += letter
        else:
            margin = " " * len(text.rpartition("\n")[2]) if letter == "S" else ""
            text += indent(generated(letter, rng, depth - 1), margin).lstrip()
    return text


def evaluated(body):
    text = "def program(a, b, flag, one, hand, pile):\n" + indent(START + dedent(body), "    ")
    name, names = f"<program {next(numbers)}>", {"Card": Card}
    linecache.cache[name] = len(text), None, text.splitlines(keepends=True), name
    exec(compile(text, name, "exec"), names)

    def unknowns():
        pile = Unknowns(2, 1).make("any_cards")
        return unknown("a"), unknown("b"), boolean("flag"), card("one"), sorted_cards("hand"), pile

    return Evaluated(names["program"], unknowns)


def test_generated_programs():
    verdicts = Counter()

    @settings(max_examples=150)
    @given(st.integers(0, 2**32), st.lists(ARGUMENTS, min_size=2, max_size=2))
    def compare(seed, several):
        rng = Random(seed)
        lines = [generated("S", rng, 2) for _ in range(rng.randint(1, 3))]
        body = "\n".join([*lines, f"return n, xs, ys, {generated(rng.choice('IBCLH'), rng, 2)}"])
        program = evaluated(body)
        for arguments in several:
            verdicts[verdict := program.agrees(*arguments)] += 1
            assert verdict is not False, body

    compare()
    assert verdicts[True] > 4 * verdicts[None]


@pytest.mark.parametrize("body", TRICKY)
def test_tricky_programs(body):
    program = evaluated(body)
    hand = (Card.A1, Card.A1, Card.O2)
    for a, flag in ((0, False), (3, True)):
        assert program.agrees(a, 2, flag, Card.O2, hand, hand[::-1]) is not False


@pytest.mark.parametrize(
    "body",
    [
        "del xs",
        "global a2\na2 = 1",
        "return id(xs)",
        "with xs:\n    pass",
        "return a / 2",
        "print(a)",
        "while True: pass",
    ],
)
def test_what_is_not_modelled_is_never_guessed(body):
    assert {exit.kind for exit in evaluated(body).exits} == {"unsupported"}


@pytest.mark.parametrize(
    "body",
    [
        "import math\nassert hand, 'no cards'\nreturn n",
        "match one:\n    case Card.O2 | Card.O3:\n        return 1\n    case _:\n        return 2",
        "return any(x is one for x in hand), sum(x.build_value for x in hand)",
        "f'{a:,} {one!r}', '{} {x}'.format(a, x=one), '%d %s' % (a, one), ' '.join(hand)\nreturn n",
    ],
)
def test_everyday_python_is_modelled(body):
    assert evaluated(body).agrees(3, 2, True, Card.O2, (Card.A1, Card.O2), ()) is True
