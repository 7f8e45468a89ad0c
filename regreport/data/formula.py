"""A formula's terms. formulaic expands the operators; it is never asked to evaluate anything."""

import keyword
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from regreport.data.expressions import Node, parse_expression
from regreport.data.scales import SCALES
from regreport.errors import InputError
from regreport.reading.names import find_name

MAX_FORMULA_CHARACTERS = 200_000
# What the parser may have to enumerate, which is more than the terms that result.
_MOST_COMBINATIONS = 100_000


@dataclass(frozen=True)
class Formula:
    intercept: bool
    terms: tuple[tuple[Node, ...], ...]
    # The columns that the user typed, as against those that a dot brought in.
    named: tuple[str, ...]

    @property
    def nodes(self) -> list[Node]:
        return list(dict.fromkeys(node for term in self.terms for node in term))

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for node in self.nodes for name in node.variables))


def sides(formula: str) -> tuple[str, str]:
    """The text before and after the tilde."""
    if len(formula) > MAX_FORMULA_CHARACTERS:
        raise InputError(f"The formula is longer than the limit of {MAX_FORMULA_CHARACTERS:,} characters.")
    for position, character in enumerate(formula):
        if character == "~" and formula.count("`", 0, position) % 2 == 0:
            left, right = formula[:position].strip(), formula[position + 1 :].strip()
            if left and right:
                return left, right
    raise InputError("A formula has a target, a tilde and terms, such as 'log(price) ~ area * zone'.")


def formula_target(formula: str) -> tuple[str, str | None]:
    """The target as typed, and the function around it."""
    node = parse_expression(sides(formula)[0], str)
    if node.op == "column":
        return node.value, None
    if node.op in SCALES and node.args[0].op == "column":
        return node.args[0].value, node.op
    raise InputError(f"A formula's target is one column, alone or inside {', '.join(SCALES)}.")


def parse_formula(formula: str, columns: Collection[str], dot: Callable[[], list[str]]) -> Formula:
    """`dot` gives the columns that a dot stands for."""
    from formulaic.errors import FormulaicError
    from formulaic.parser import DefaultFormulaParser

    parser = DefaultFormulaParser(feature_flags=DefaultFormulaParser.FeatureFlags.NONE)
    right, named = sides(formula)[1], set[str]()

    def resolve(name: str) -> str:
        return find_name(name, columns)

    def node_of(text: str, is_name: bool) -> Node:
        return Node("column", value=resolve(text)) if is_name else parse_expression(text, resolve)

    try:
        for token in parser.get_tokens(right):
            if token.kind.value in ("name", "python"):
                named.update(node_of(token.token, token.kind.value == "name").variables)
        tree = _with_powers(_with_dot(parser.get_ast(right), dot))
        if _combinations(tree) > _MOST_COMBINATIONS:
            raise InputError(f"The formula expands to over {_MOST_COMBINATIONS:,} combinations of terms.")
        terms = tree.to_terms()
    except (FormulaicError, SyntaxError, RecursionError, NotImplementedError) as error:
        raise InputError(f"The formula cannot be read: {str(error).strip().splitlines()[0]}") from error

    found, intercept = [], False
    for term in terms:
        literals = [factor.expr for factor in term.factors if factor.eval_method.value == "literal"]
        if literals and (literals != ["1"] or len(term.factors) > 1):
            raise InputError(f'"{term}" is not a term. Put arithmetic inside I(), as in I(2 * x).')
        intercept |= bool(literals)
        if not literals:
            found.append(tuple(node_of(f.expr, f.eval_method.value == "lookup") for f in term.factors))
    if any(not node.variables for term in found for node in term):
        raise InputError("Every term of a formula must use a column.")
    return Formula(intercept, tuple(sorted(dict.fromkeys(found), key=len)), tuple(sorted(named)))


def _symbol(tree: Any) -> str | None:
    return tree.operator.symbol if hasattr(tree, "operator") else None


def _with_dot(tree: Any, dot: Callable[[], list[str]]) -> Any:
    from formulaic.parser import DefaultFormulaParser

    if _symbol(tree) == ".":
        parser = DefaultFormulaParser(include_intercept=False)
        return parser.get_ast(" + ".join(f"`{name}`" for name in dot()) or "1")
    return _rewritten(tree, lambda arg: _with_dot(arg, dot))


def _with_powers(tree: Any) -> Any:
    """R reads x^2 as x crossed with itself, which is x. Whoever types it means the square."""
    from formulaic.parser.types import Token

    if _symbol(tree) in ("^", "**") and not any(map(_symbol, tree.args)):
        base, power = tree.args
        text = f"`{base.token}`" if base.kind.value == "name" else f"({base.token})"
        return Token(f"I({text} ** {power.token})", kind="python")
    return _rewritten(tree, _with_powers)


def _rewritten(tree: Any, rewrite: Callable[[Any], Any]) -> Any:
    if _symbol(tree):
        # A long sum nests to the left, deeper than recursion reaches.
        node = tree
        while _symbol(node) == "+" and _symbol(node.args[0]) == "+":
            node.args = [node.args[0], *map(rewrite, node.args[1:])]
            node = node.args[0]
        node.args = [rewrite(arg) for arg in node.args]
    return tree


def _combinations(tree: Any) -> float:
    count = 0.0
    while _symbol(tree) in ("+", "-") and len(tree.args) == 2:
        count, tree = count + _combinations(tree.args[1]), tree.args[0]
    if not _symbol(tree):
        return count + 1
    sizes = [_combinations(arg) for arg in tree.args]
    if _symbol(tree) in ("^", "**"):
        power = getattr(tree.args[1], "token", "")
        if not power.isdecimal() or not 1 <= int(power) <= 10:
            raise InputError("A power of several terms, as in (a + b)^2, is a whole number from 1 to 10.")
        return count + min(sizes[0], 1e9) ** int(power)
    return count + (sizes[0] + 1) * (sizes[-1] + 1) - 1


def quoted(name: str) -> str:
    """A column's name as a formula spells it."""
    if "`" in name:
        return f"Q({name!r})"
    return name if name.isidentifier() and not keyword.iskeyword(name) else f"`{name}`"


def term_text(nodes: Sequence[Node]) -> str:
    """A term as a formula spells it."""
    return ":".join(f"I({node.spelled(quoted)})" if node.is_arithmetic else node.spelled(quoted) for node in nodes)
