"""Every name, keyword and attribute that 0.2.0's docs show, or its lectures use, still works."""

import ast
import doctest
import inspect
import re
import subprocess
from functools import cache
from operator import attrgetter
from pathlib import Path

import numpy as np
import pytest

import mlcore as ml
from tests.workbook.folders import RELEASES
from widgets.host.explorer import Explorer
from widgets.study import set_aside


@cache
def git(*words):
    return subprocess.check_output(["git", *words], cwd=Path(__file__).parents[1], encoding="utf-8")


def released(path):
    return git("show", f"{RELEASES['0.2.0']}:{path}")


PAGES = ["docs/mlcore.md", "docs/your-own-data.md"]
LECTURES = re.findall(
    r"(?m)^.*\.py$", git("ls-tree", "-r", "--name-only", RELEASES["0.2.0"], "lectures")
)
ROWS = [
    row
    for page in PAGES
    for table in re.findall(
        r"(?m)^\| (?:Call \| Gives|Member \| Is) .*\n.*\n((?:\|.*\n)+)", released(page)
    )
    for row in table.splitlines()
]

X, y = np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]] * 3), np.array([-1, 1, -1, 1] * 3)
TABLE = ml.Table.of(X, y, names="ab")
# A value for each word that the docs' tables use as an argument.
WORDS = {
    **{"X": X, "y": y, "Z": ml.with_bias(X), "w": [-1, 2, 0], "w_f": [-1, 2, 0], "x": X[:, 0]},
    **{"N": 12, "K": 3, "M": 2, "T": 5, "Q": 2, "Qf": 3, "C": 1, "d": 2, "k": 2, "n": 3, "d_vc": 2},
    **{"eps": 0.1, "delta": 0.1, "sigma2": 0.1, "lam": 1, "lams": [0, 1], "p": [0.5], "r": 0.5},
    **{"score": y, "s": y, "ys": y, "predicted": y, "labels": y, "values": y, "feature": X[:, 0]},
    **{"a": [1, 0], "b": [0, 1], "query": [0, 0], "row": 0, "rows": [[1, -1]], "counts": [[1, 2]]},
    **{"H": "lines", "learn": ml.pla, "f": np.sign, "threshold": 0.5, "wrong": 1, "count": 1},
    **{"n_samples": 2, "n_features": 1, "rates": [0.5], "explore": 0.1, "names": "ab", "name": "a"},
    **{"ratings": ml.datasets.critics().X, "tree": ml.KDTree(X), "settings": {}, "depth": 1},
    **{
        "user": 0,
        "item": 0,
        "ks": [1],
        "which": [0],
        "frame": ml.Table.of(X, names=["a", "passed"]).X,
    },
}
# The calls that need other values.
INSTEAD = {
    "best_hypothesis(H, X, y)": "best_hypothesis([pla(X, y)], X, y)",
    "select_model({name: learn, …}, X, y)": "select_model({name: learn}, X, y)",
    "with_transform(learn, X, y, phi=…)": "with_transform(learn, X, y, phi=abs)",
    "shattering_weights(X, y)": "shattering_weights(X[:3], y[:3])",
    "prepared(learn, scale=True, **settings)": "prepared(learn, scale=True, seed=1)(X, y)",
    ".working(node)": ".working(g.root)",
    ".explain(row)": ".explain(X[0])",
}


def run(text, **more):
    return eval(text, {**vars(ml.datasets), **vars(ml), **WORDS, **more})


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_give_what_they_showed(page):
    examples = doctest.DocTestParser().get_doctest(released(page), {}, page, None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted and not result.failed


def test_the_released_files_were_found():
    assert len(LECTURES) == 28 and len(ROWS) > 80


@pytest.mark.parametrize("row", ROWS, ids=lambda row: re.search(r"\w+", row)[0])
def test_each_call_in_the_reference_runs_and_has_its_attributes(row):
    left, right = (
        [INSTEAD.get(t, t) for t in re.findall("`(.+?)`", cell)] for cell in row.split(" | ")
    )
    made = [run(text) for text in left if text[0] != "." and text != "datasets"] or [TABLE]
    for text in left + right:
        if text[0] == ".":
            owners = [g for g in made if hasattr(g, re.match(r"\.(\w+)", text)[1])]
            assert owners, text
            run("g" + text, g=owners[0])
        elif re.fullmatch(r"[A-Z]\w*[a-zA-Z]", text):
            assert inspect.isclass(getattr(ml, text)) or text.isupper()


@pytest.mark.parametrize(
    "call",
    [
        'read_table("a;b\\n1;2", target="a", ids=None, drop=(), header=True, skip=0, separator=";",'
        ' decimal=",", kinds={"b": "text"}, missing=["-999"], encoding="big5")',
        "MAX_DEPTH",
        "ridge(X, y, penalty=[0, 1, 1]), lasso(X, y, penalty=[0, 1, 1])",
        "variance(y, ddof=0), covariance(y, y, ddof=0), regression_tree(X, y, ddof=0)",
        'bagging(learn, X, y, combine="vote"), random_forest(X, y, task="regression", seed=1)',
        "bagging(learn, X, y, samples=[range(4)]), adaboost(X, y, samples=[range(4)])",
        "cross_validate(learn, X, y, error=zero_one_error, seed=1)",
        "hold_out(learn, X, y, error=zero_one_error, seed=1)",
        "leave_one_out(learn, X, y, error=zero_one_error)",
        "select_model({1: learn}, X, y, folds=2, error=zero_one_error, seed=1)",
        "expected_cost(p, 0.5, false_accept=2, false_reject=1), cost_threshold(false_accept=2)",
        "expected_e_in(N, sigma2, Qf, Q=2), expected_e_out(N, sigma2, Qf, Q=2)",
        '[decision_tree(X, y, criterion=c) for c in ("gain_ratio", "gini", "error")]',
        'random_forest(X, y, subspace="tree"), vc_bound(N, lambda N: N + 1, eps)',
        "user_based(ratings, centred=False, similarity='euclidean')",
        "Recommender(ratings, negative=True, min_overlap=2, scale=(1, 5))",
    ],
    ids=lambda call: re.search(r"\w+", call)[0],
)
def test_each_setting_in_the_prose_is_taken(call):
    assert run(call) is not None


@pytest.mark.parametrize(
    ("call", "attributes"),
    [
        ("next(k_means_steps(X, k))", "centres groups"),
        ("next(stochastic_descent_steps(X, y, start=w))", "margins pulls w"),
        ("with_polynomial(pla, X, y)", "w inner.converged"),
        ("legendre_sample(N, sigma2, Qf)", "x y"),
        ("split_by(feature, y)", "impurities weights"),
        ("random_forest(X, y, n_trees=2)", "oob_error"),
        ("gradient_boosting(X, y).rounds[-1]", "loss objective"),
        ("knn(X, y).neighbors(X)", "labels prediction"),
        ("set_aside(datasets.penguins())", "seed train"),
    ],
)
def test_results_have_the_attributes_that_lectures_read(call, attributes):
    for name in attributes.split():
        assert attrgetter(name)(run(call, set_aside=set_aside)) is not None


def outside_show_source(node):
    if not (isinstance(node, ast.Call) and ast.unparse(node.func) == "show_source"):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from outside_show_source(child)


@pytest.mark.parametrize("lecture", LECTURES)
def test_a_lecture_finds_its_names_and_keywords(lecture):
    text, names = released(lecture), {}
    nodes = list(outside_show_source(ast.parse(text)))
    for node in nodes:
        line = ast.unparse(node) if isinstance(node, ast.Import | ast.ImportFrom) else ""
        if re.match(r"\w+ (mlcore|widgets)", line):
            exec(line, names)
    names.pop("__builtins__", None)

    def ours(node):
        path = ast.unparse(node)
        return re.fullmatch(r"[\w.]+", path) and path.split(".")[0] in names

    for node in nodes:
        if isinstance(node, ast.Attribute) and ours(node):
            eval(ast.unparse(node), dict(names))
        if isinstance(node, ast.Call) and ours(node.func):
            called = eval(ast.unparse(node.func), dict(names))
            keywords = {word.arg: None for word in node.keywords if word.arg}
            if isinstance(called, Explorer):
                assert set(keywords) <= {*called.controls, "step", "data"}, ast.unparse(node)
            else:
                inspect.signature(called).bind_partial(*node.args, **keywords)
    for path in re.findall(r"(?m)(?<=`)(?:mlcore|worked|explore)\.[\w.]*\w", text):  # in the prose
        eval(path, {"mlcore": ml} | names)
