"""The arithmetic allowed inside a formula. It is parsed into a tree and walked, never executed."""

import ast
import keyword
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from regreport.runtime.arrays import Matrix, Vector
from regreport.runtime.errors import InputError
from regreport.spec.bases import BASES
from regreport.spec.names import number_text

_FUNCTIONS = {name: getattr(np, name) for name in ("log", "log2", "log10", "log1p", "sqrt", "exp", "asinh", "sign")}
_OPERATORS = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}
_SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_MOST_BASIS_COLUMNS = 50
_ALLOWED = (
    "A formula may use + - * : ^ and parentheses, `quoted names`, arithmetic inside I(), C(), "
    f"{', '.join([*_FUNCTIONS, *BASES])}."
)


@dataclass(frozen=True)
class Node:
    """A node of an expression tree, whose `op` is "column", "number", an operator or a function."""

    op: str
    args: tuple["Node", ...] = ()
    value: Any = None

    @property
    def variables(self) -> tuple[str, ...]:
        inner = (name for arg in self.args for name in arg.variables)
        return (self.value,) if self.op == "column" else tuple(dict.fromkeys(inner))

    def __str__(self) -> str:
        return self.spelled(str)

    def spelled(self, name: Callable[[str], str]) -> str:
        if self.op in ("column", "number"):
            return name(self.value) if self.op == "column" else number_text(self.value)
        if self.op in _OPERATORS:
            left, right = (f"({arg.spelled(name)})" if arg.op in _OPERATORS else arg.spelled(name) for arg in self.args)
            return f"{left}^{right}" if self.op == "^" else f"{left} {self.op} {right}"
        options = [f"{key}={value}" for key, value in self.value] if self.op in BASES else []
        return f"{self.op}({', '.join([self.args[0].spelled(name), *options])})"

    @property
    def bare(self) -> "Node":
        """Return the node without the C() around a column."""
        return self.args[0] if self.op == "C" else self

    @property
    def is_arithmetic(self) -> bool:
        return self.op in _OPERATORS

    @property
    def is_linear(self) -> bool:
        """Return whether the expression only rescales, shifts or adds up columns."""
        if self.op == "column" or not self.variables:
            return True
        are_constant = [not arg.variables for arg in self.args]
        keeps_lines = {"+": True, "-": True, "*": any(are_constant), "/": are_constant[-1]}.get(self.op, False)
        return keeps_lines and all(arg.is_linear for arg in self.args)

    @property
    def is_number(self) -> bool:
        """Return whether the node can stand inside arithmetic, which a category or a spline cannot."""
        return self.op != "C" and self.op not in BASES

    def evaluate(self, column: Callable[[str], Vector]) -> Any:
        if self.op in ("column", "number"):
            return column(self.value) if self.op == "column" else np.float64(self.value)
        # The caller looks for undefined values and reports them.
        with np.errstate(all="ignore"):
            return {**_FUNCTIONS, **_OPERATORS}[self.op](*(arg.evaluate(column) for arg in self.args))


def parse_expression(code: str, resolve: Callable[[str], str]) -> Node:
    """Parse `code` into a tree. `resolve` turns a name as typed into a column's name."""
    quoted: list[str] = []

    def hide(match: re.Match[str]) -> str:
        if match[1] is None and not keyword.iskeyword(match[0]):
            return "**" if match[0] == "^" else match[0]
        # A column may be called class or yield, which Python's parser keeps for itself.
        quoted.append(match[0] if match[1] is None else match[1])
        return f"_quoted_{len(quoted) - 1}"

    def name_of(node: ast.expr) -> str:
        if isinstance(node, ast.Attribute):
            return f"{name_of(node.value)}.{node.attr}"
        if not isinstance(node, ast.Name):
            raise _refused(code)
        hidden = re.fullmatch(r"_quoted_(\d+)", node.id)
        return quoted[int(hidden[1])] if hidden and int(hidden[1]) < len(quoted) else node.id

    def build(node: ast.expr, outermost: bool = False) -> Node:
        match node:
            case ast.Constant(value=int() | float() as number):
                return Node("number", value=float(number))
            case ast.Name() | ast.Attribute():
                return Node("column", value=resolve(name_of(node)))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                inner = build(operand)
                is_number = inner.op == "number"
                return replace(inner, value=-inner.value) if is_number else Node("*", (_MINUS_ONE, inner))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _SYMBOLS:
                return Node(_SYMBOLS[type(op)], (build(left), build(right)))
            case ast.Call(func=ast.Name(id="Q"), args=[ast.Constant(value=str(name))], keywords=[]):
                return Node("column", value=resolve(name))
            case ast.Call(func=ast.Name(id="I"), args=[argument], keywords=[]):
                return build(argument)
            case ast.Call(func=function, args=[argument, *rest], keywords=keywords):
                name = name_of(function).removeprefix("np.")
                if name in _FUNCTIONS and not rest and not keywords:
                    return Node(name, (build(argument),))
                if name in BASES and outermost:
                    return Node(name, (build(argument),), _basis_options(name, rest, keywords, code))
                if name == "C" and outermost and (inner := build(argument)).op == "column":
                    return Node("C", (inner,), _reference([*rest, *(word.value for word in keywords)], code))
        raise _refused(code)

    try:
        tree = ast.parse(
            re.sub(r"""`([^`]*)`|"[^"]*"|'[^']*'|\^|(?<![\w.])[a-z]+\b""", hide, code).strip(), mode="eval"
        )
        return build(tree.body, outermost=True)
    except (SyntaxError, RecursionError, MemoryError, OverflowError) as error:
        raise _refused(code) from error


_MINUS_ONE = Node("number", value=-1.0)


def _refused(code: str) -> InputError:
    return InputError(f'"{code[:80]}" is not allowed in a formula. {_ALLOWED}', "formula-term", term=code[:80])


def _basis_options(name: str, args: list[ast.expr], keywords: list[ast.keyword], code: str) -> Any:
    given: dict[Any, ast.expr] = dict(zip(BASES[name].options, args, strict=False))
    given |= {word.arg: word.value for word in keywords}
    values = {key: node.value if isinstance(node, ast.Constant) else None for key, node in given.items()}
    sound = all(type(value) is int and 1 <= value <= _MOST_BASIS_COLUMNS for value in values.values())
    if len(args) > len(BASES[name].options) or not values.keys() <= set(BASES[name].options) or not sound:
        takes = " and ".join(BASES[name].options) or "nothing more"
        raise InputError(
            f'In "{code[:80]}", {name}() takes a column and {takes} (1 to {_MOST_BASIS_COLUMNS}).',
            "formula-term",
            term=code[:80],
        )
    return tuple(values.items())


def _reference(args: list[ast.expr], code: str) -> str | None:
    """Return the baseline level in C(x, Treatment("a")), or None if none is given."""
    match args:
        case []:
            return None
        case [ast.Call(func=ast.Name(id="Treatment") | ast.Attribute(attr="treatment")) as call]:
            match [*call.args, *(word.value for word in call.keywords)]:
                case [ast.Constant(value=float() as level)]:
                    return number_text(level)
                case [ast.Constant(value=level)]:
                    return str(level)
                case [ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as level))]:
                    return number_text(-level)
    raise InputError(
        f'In "{code[:80]}", C() takes a column and at most Treatment("baseline level").', "formula-term", term=code[:80]
    )


@dataclass(frozen=True)
class Expression:
    """A node with the knots or centres that it learned once from the data."""

    node: Node
    learned: tuple[float, ...] = ()

    @property
    def inner(self) -> Node:
        return self.node.args[0] if self.node.op in BASES else self.node

    def after_learning(self, inner_values: Vector) -> "Expression":
        if self.node.op not in BASES:
            return self
        return replace(self, learned=tuple(BASES[self.node.op].learn(inner_values, dict(self.node.value)).tolist()))

    def columns(self, column: Callable[[str], Vector]) -> Matrix:
        """Evaluate the expression, with one row per basis function."""
        x = self.inner.evaluate(column)
        if self.node.op not in BASES:
            return x[None]
        defined = np.isfinite(x)
        basis = BASES[self.node.op].evaluate(np.where(defined, x, 0.0), np.array(self.learned), dict(self.node.value))
        return np.where(defined, basis, np.nan)
