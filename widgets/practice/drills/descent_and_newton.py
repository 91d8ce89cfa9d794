"""Lecture 30: gradient descent, coordinate descent and Newton's method, from the same point."""

import numpy as np

from mlcore import gradient_descent, newton
from widgets.checker import Blank, Problem
from widgets.quiz import drill
from widgets.sheet import Sheet, sheet
from widgets.text import num, vec
from widgets.worked import descent_and_newton as worked


def _term(number: int, name: str) -> str:
    """A later term of a sum, such as "− 2uv" or "+ v"."""
    return f"{'+' if number > 0 else '−'} {abs(number) if abs(number) > 1 else ''}{name}"


@drill(30, "Descent and a Newton step")
def three_methods_drill(rng: np.random.Generator) -> Problem | None:
    a, b = (int(k) for k in rng.choice([-3, -2, -1, 1, 2, 3], 2))
    c, eta = int(rng.integers(1, 4)), float(rng.choice([0.05, 0.1]))
    w = np.array([rng.choice([-1, 1]), rng.integers(-2, 3)])
    E = worked.Surface(
        lambda w: w[0] ** 4 + a * w[0] * w[1] + c * w[1] ** 2 + b * w[1],
        lambda w: np.array([4 * w[0] ** 3 + a * w[1], a * w[0] + 2 * c * w[1] + b]),
        lambda w: np.array([[12 * w[0] ** 2, a], [a, 2 * c]]),
    )
    gradient, H = E.gradient(w), E.hessian(w)
    if not gradient.all():
        return None
    descent = gradient_descent(E.gradient, w, eta=eta, steps=1)
    after = newton(E.gradient, E.hessian, w, steps=1)
    blanks = [
        Blank("The gradient at the start", gradient),
        Blank(
            "(u, v) after one step of gradient descent",
            descent,
            {"Subtract η times the gradient. Do not add it.": w + eta * gradient},
        ),
        Blank(
            "(u, v) after one round of coordinate descent",
            worked.path(worked.coordinate_steps(E.gradient, w, eta), 2)[-1],
            {"Compute the derivative for v with the new u.": descent},
        ),
        Blank(
            "The four entries of the Hessian at the start, row by row",
            H.ravel(),
            {"The term in uv has a second derivative too.": np.diag(np.diag(H)).ravel()},
        ),
        Blank(
            "(u, v) after one step of Newton's method",
            after,
            {
                "Subtract H⁻¹∇E. Do not add it.": 2 * w - after,
                "That is the Newton direction. Add it to the start.": after - w,
                "A Newton step is not multiplied by η.": w + eta * (after - w),
            },
        ),
    ]
    statement = sheet(
        f"Let E(u, v) = u⁴ {_term(a, 'uv')} {_term(c, 'v²')} {_term(b, 'v')}. Each of three "
        f"methods starts at (u, v) = {vec(w)}. Take one step of gradient descent with η = "
        f"{num(eta)}. Take one round of coordinate descent with the same η: a step on u alone, and "
        "then a step on v alone from the new point. Take one full step of Newton's method."
    )

    def working() -> Sheet:
        return sheet(
            f"The gradient is (4u³ {_term(a, 'v')}, {2 * c}v {_term(a, 'u')} "
            f"{'+' if b > 0 else '−'} {abs(b)}). H has the rows (12u², {num(a)}) and {vec(H[1])}.",
            worked.descent_working(E, w, eta=eta, steps=1),
            worked.coordinate_working(E, w, eta=eta, rounds=1),
            worked.newton_working(E, w),
        )

    return Problem(statement, blanks, working, {"eta": eta, "w": w})
