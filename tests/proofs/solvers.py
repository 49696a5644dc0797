"""Asking z3, and cvc5 for a second opinion."""

import z3

from .evaluator.terms import If, unknown

# The solvers count their own steps, so a verdict does not depend on how busy the machine is.
EFFORT = 400_000_000  # z3's, for one query; about half a minute
CVC5_EFFORT = 50_000_000
CONNECTIVES = (z3.Z3_OP_AND, z3.Z3_OP_OR, z3.Z3_OP_NOT, z3.Z3_OP_ITE)
# Without the first two, cvc5 takes many times as long on the theorems about `apply`.
CVC5_OPTIONS = ("ackermann", "ite-simp", "simp-ite-compress", "unconstrained-simp")


def ask_z3(formula, linear=True, seed=0, effort=1, eagerly=False):
    """The verdict, and an answer if the formula can hold. `effort` multiplies `EFFORT`."""
    settings = {"random_seed": seed, "phase_selection": 5 if seed else 3}
    if eagerly:
        settings["relevancy"] = 0  # quicker to find a proof, and slower to find an example
    if linear:
        settings["arith.solver"] = 2  # the older one, which is much quicker on these
    context = z3.Context()  # in an old one, the search would depend on what was asked before
    simplify, search = z3.Tactic("simplify", context), z3.Tactic("smt", context)
    steps = [
        z3.With(simplify, som=True, ctx=context),
        "propagate-values",
        "solve-eqs",
        "elim-uncnstr",
    ]
    solver = z3.Then(*steps, z3.With(search, ctx=context, **settings), ctx=context).solver()
    solver.set("rlimit", int(EFFORT * effort))
    solver.add(formula.translate(context))
    verdict = solver.check()
    return verdict, solver.model().translate(formula.ctx) if verdict == z3.sat else None


def ask_cvc5(formula, linear=True):
    """The verdict, in words. Only "unsat" says anything of the formula, since it is weakened."""
    writer = z3.Solver(ctx=z3.Context())
    writer.add(weakened(formula, linear).translate(writer.ctx))
    script = f"(set-logic {'QF_UFLIA' if linear else 'QF_UFNIA'})\n{writer.to_smt2()}"
    for seed, effort in enumerate((1, 1, 5)):  # a search can be unlucky
        verdict = _run_cvc5(script, seed, effort)
        if not verdict.startswith("unknown"):
            break
    return verdict


def _run_cvc5(script, seed, effort):
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("incremental", "false")
    solver.setOption("rlimit-per", str(CVC5_EFFORT * effort))
    solver.setOption("sat-random-seed", str(seed))
    for option in CVC5_OPTIONS:
        solver.setOption(option, "true")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "")
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, parser.getSymbolManager())
    return said.strip()


def weakened(formula, linear):
    """The formula, with a new unknown in place of each atom that z3 can refute it without.

    cvc5 is slowed by every comparison that it sees, and most do not matter. Whatever satisfies the
    formula satisfies the result, once each new unknown has the value of its atom. So z3 only gives
    a hint: a wrong one can make cvc5 answer "sat", but never "unsat".
    """
    atoms = _atoms(formula)
    free = [unknown(f"free atom {n}", result=bool) for n in range(len(atoms))]
    needed = _needed(formula, atoms, free, linear)
    pairs = enumerate(zip(atoms, free, strict=True))
    return z3.substitute(formula, *[(a, a if n in needed else b) for n, (a, b) in pairs])


def _needed(formula, atoms, free, linear):
    """The numbers of the atoms that z3 uses to refute the formula; all, if it cannot."""
    switches = [unknown(f"needs atom {n}", result=bool) for n in range(len(atoms))]
    switched = z3.substitute(formula, *zip(atoms, map(If, switches, atoms, free), strict=True))
    solver = z3.SimpleSolver(z3.Context())
    solver.set("rlimit", EFFORT)
    if linear:
        solver.set("arith.solver", 2)
    solver.add(z3.simplify(switched.translate(solver.ctx), som=True))
    switches = [switch.translate(solver.ctx) for switch in switches]
    if solver.check(*switches) != z3.unsat:
        return range(len(atoms))
    core = {switch.get_id() for switch in solver.unsat_core()}
    return {n for n, switch in enumerate(switches) if switch.get_id() in core}


def _atoms(formula):
    """The conditions that the formula joins. z3's C functions are several times faster here."""
    context, todo, seen, atoms = formula.ctx_ref(), [formula.ast], set(), []
    while todo:
        node = todo.pop()
        if node.value in seen:
            continue
        seen.add(node.value)
        if z3.Z3_get_decl_kind(context, z3.Z3_get_app_decl(context, node)) in CONNECTIVES:
            count = z3.Z3_get_app_num_args(context, node)
            todo += [z3.Z3_get_app_arg(context, node, n) for n in range(count)]
        else:
            atoms.append(z3.BoolRef(node, formula.ctx))
    return atoms
