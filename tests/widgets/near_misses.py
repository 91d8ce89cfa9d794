"""Wrong numbers that lie close to a right one."""

from fractions import Fraction


def near_misses(value):
    """Values 2% to 5% out, and the closest fractions that are not equal to the value."""
    scaled = [float(f"{value * factor:.6g}") for factor in (0.95, 0.98, 1.02, 1.05)]
    near = Fraction(value).limit_denominator(60)
    p, q = near.numerator, near.denominator
    fractions = [near, Fraction(p + 1, q), Fraction(p - 1, q), Fraction(p, q + 1)]
    return [miss for miss in scaled + fractions if abs(miss - value) > 1e-8]
