"""Asking z3, and cvc5 for a second opinion."""

import z3

SECONDS = 120  # for one query


def ask_z3(formula, linear=True, seed=0, seconds=None):
    """The verdict, and an answer if the formula can hold."""
    settings = {"random_seed": seed, "phase_selection": 5 if seed else 3}
    if linear:
        settings["arith.solver"] = 2  # the older one, which is much quicker on these
    steps = [z3.With("simplify", som=True), "propagate-values", "solve-eqs", "elim-uncnstr"]
    solver = z3.TryFor(
        z3.Then(*steps, z3.With("smt", **settings)), (seconds or SECONDS) * 1000
    ).solver()
    solver.add(formula)
    verdict = solver.check()
    return verdict, solver.model() if verdict == z3.sat else None


def ask_cvc5(formula):
    """The verdict, in words. cvc5 reads the formula as text, before z3 has simplified it."""
    import cvc5

    writer = z3.Solver()
    writer.add(formula)
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("tlimit-per", str(5 * SECONDS * 1000))
    solver.setOption("incremental", "false")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(
        cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic ALL)\n{writer.to_smt2()}", ""
    )
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, parser.getSymbolManager())
    return said.strip()
