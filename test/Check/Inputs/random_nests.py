"""Compare --kerf-check=strict with running random loop nests: random_nests.py FIRST_SEED COUNT.

Each nest ends in an scf.forall with one insert. A slice that is proved safe must be so on every
input that is tried, and one with an error must go wrong on every input that reaches it.
"""

import itertools
import operator
import random
import re
import subprocess
import sys
from collections import Counter, defaultdict

EXTENT = 12
COMPARISONS = {"slt": operator.lt, "sge": operator.ge, "eq": operator.eq, "ne": operator.ne}
ARITHMETIC = {"addi": operator.add, "subi": operator.sub, "muli": operator.mul, "minsi": min}
ARITHMETIC |= {"maxsi": max, "xori": operator.xor, "floordivsi": operator.floordiv}


class Nest:
    """Values are pairs of an SSA name and a function from an environment to a number."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.lines, self.levels, self.names = [], [], itertools.count()
        self.values = [("%n", lambda env: env["%n"])] if seed % 2 else []
        for _ in range(self.rng.randint(0, 3)):
            self.add_branch() if self.rng.random() < 0.3 else self.add_loop()
        self.add_forall()
        header = f"func.func @f{seed}(%d: tensor<{EXTENT}xf32>, %n: index) {{"
        self.text = " ".join([header, *self.lines, "}" * len(self.levels), "return }"])

    def define(self, text, function):
        name = f"%v{next(self.names)}"
        self.lines.append(f"{name} = {text}")
        return name, function

    def constant(self, low, high):
        number = self.rng.randint(low, high)
        return self.define(f"arith.constant {number} : index", lambda env: number)

    def combine(self, op, lhs, rhs):
        text = f"arith.{op} {lhs[0]}, {rhs[0]} : index"
        return self.define(text, lambda env: ARITHMETIC[op](lhs[1](env), rhs[1](env)))

    def pick(self, low, high, share=0.4):
        if not self.values or self.rng.random() > share:
            return self.constant(low, high)
        value, op = self.rng.choice(self.values), self.rng.choice([*ARITHMETIC, "addi", None])
        if op in ("muli", "floordivsi"):
            return self.combine(op, value, self.constant(1, 3))
        return self.combine(op, value, self.pick(0, 4)) if op else value

    def pick_range(self):
        lower, upper = self.pick(0, 2, 0.2), self.pick(2, 8)
        step = self.combine("maxsi", self.pick(1, 3, 0.15), self.constant(1, 1))
        name = f"%v{next(self.names)}"
        self.values.append((name, lambda env: env[name]))

        def iterate(env):
            return [env | {name: i} for i in range(lower[1](env), upper[1](env), step[1](env))]

        return name, lower[0], upper[0], step[0], iterate

    def add_loop(self):
        name, lower, upper, step, iterate = self.pick_range()
        self.lines.append(f"scf.for {name} = {lower} to {upper} step {step} {{")
        self.levels.append(iterate)

    def add_branch(self):
        lhs, rhs, kind = self.pick(0, 5, 1), self.pick(0, 5), self.rng.choice([*COMPARISONS])
        test, _ = self.define(f"arith.cmpi {kind}, {lhs[0]}, {rhs[0]} : index", None)
        self.lines.append(f"scf.if {test} {{")
        self.levels.append(lambda env: [env] * COMPARISONS[kind](lhs[1](env), rhs[1](env)))

    def add_forall(self):
        name, lower, upper, step, self.iterate = self.pick_range()
        whole = f"tensor<{EXTENT}xf32>"
        bounds = f"({lower}) to ({upper}) step ({step})"
        self.lines.append(f"%r = scf.forall ({name}) = {bounds} shared_outs(%o = %d) -> {whole} {{")
        offset = self.combine("addi", self.values[-1], self.pick(0, 4, 0.6))
        size = self.combine("maxsi", self.pick(1, 3, 0.3), self.constant(1, 1))
        stride = self.constant(1, 1) if self.rng.random() < 0.6 else self.constant(-2, 3)
        self.span = offset, size, stride
        self.lines.append(
            f"%x = tensor.empty({size[0]}) : tensor<?xf32> scf.forall.in_parallel {{ "
            f"tensor.parallel_insert_slice %x into %o[{offset[0]}] [{size[0]}] [{stride[0]}]"
            f" : tensor<?xf32> into {whole} }} }}"
        )

    def run(self, n):
        """The faults that the insert shows, or None if it is not reached."""
        envs, faults = [{"%n": n}], None
        for level in self.levels:
            envs = [inner for env in envs for inner in level(env)]
        for env in envs:
            written = set()
            for iteration in self.iterate(env):
                faults = faults or set()
                offset, size, stride = (value(iteration) for _, value in self.span)
                positions = {offset + i * stride for i in range(size)}
                if min(positions) < 0 or max(positions) >= EXTENT:
                    faults.add("is out of bounds")
                if len(positions) < size:
                    faults.add("has stride 0")
                if positions & written:
                    faults.add("is in a race")
                written |= positions
        return faults


def main():
    first, count = map(int, sys.argv[1:])
    nests = [Nest(seed) for seed in range(first, first + count)]
    command = ["kerf-opt", "--kerf-check=strict", "--mlir-disable-threading"]
    text = "\n".join(nest.text for nest in nests)
    report = subprocess.run(command, input=text, capture_output=True, text=True).stderr
    assert "remark: slices" in report, report
    errors, doubted, counts = defaultdict(set), set(), Counter()
    for line, kind, problem in re.findall(r"<stdin>:(\d+):\d+: (\w+): '\S+' ([^:]*):", report):
        errors[int(line)].add(problem) if kind == "error" else doubted.add(int(line))

    for line, nest in enumerate(nests, 1):
        runs = [faults for n in range(-2, 11) if (faults := nest.run(n)) is not None]
        assert all(errors[line] <= faults for faults in runs), f"false error in {nest.text}"
        assert errors[line] or line in doubted or not any(runs), f"false proof of {nest.text}"
        is_static = "%n" not in nest.text.split("{", 1)[1] and "xori" not in nest.text
        if is_static and errors[line] != (runs[0] if runs else set()):
            print(f"missed in {nest.text}")
            counts["missed"] += 1
        counts["wrong" if errors[line] else "unproved" if line in doubted else "safe"] += 1
    print(", ".join(f"{counts[key]} {key}" for key in ("safe", "unproved", "wrong", "missed")))


if __name__ == "__main__":
    main()
