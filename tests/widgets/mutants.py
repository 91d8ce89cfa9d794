"""Versions of a function with one small change each, such as a student might make."""

import ast
from copy import deepcopy

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.Or: [ast.And],
    ast.And: [ast.Or],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
NAMES = {
    "min": ["max"],
    "max": ["min"],
    "argmin": ["argmax"],
    "argmax": ["argmin"],
    "mean": ["sum", "max"],
    "sum": ["mean"],
    "nanmedian": ["median", "nanmean"],
    "nanmin": ["min"],
    "nanmax": ["max"],
    "log": ["log2", "log10"],
    "ceil": ["floor", "round"],
    "zeros": ["ones"],
    "ones": ["zeros"],
    "any": ["all"],
}
UNWRAPPED = {"abs", "sqrt", "exp", "ceil", "diag"}


def _changed(node):
    """What may stand in place of this node."""

    def but(**fields):
        return type(node)(**{**dict(ast.iter_fields(node)), **fields})

    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            return [but(op=other()) for other in OPERATORS.get(type(op), [])]
        case ast.Compare(ops=[op]):
            return [but(ops=[other()]) for other in OPERATORS.get(type(op), [])]
        case ast.UnaryOp(operand=operand):
            return [operand]
        case ast.Constant(value=bool(value)):
            return [but(value=not value)]
        case ast.Constant(value=int(value) | float(value)):
            return [but(value=value + 1)]
        case ast.Attribute(attr=name):
            return [but(attr=other) for other in NAMES.get(name, [])]
        case ast.Name(id=name):
            return [but(id=other) for other in NAMES.get(name, [])]
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[inside]):
            return [inside] if name in UNWRAPPED else []
    return []


def mutants(source):
    """Each mutant's changed line, with its whole source."""
    tree = ast.parse(source)
    before = ast.unparse(tree).splitlines()
    for i, node in enumerate(ast.walk(tree)):
        for new in _changed(node):
            copy = deepcopy(tree)
            target = list(ast.walk(copy))[i]
            target.__class__, target.__dict__ = type(new), vars(new)
            text = ast.unparse(ast.fix_missing_locations(copy))
            pairs = zip(before, text.splitlines(), strict=True)
            yield next(line.strip() for old, line in pairs if old != line), text
