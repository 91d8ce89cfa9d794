"""Why learning works: bounds, dichotomies, growth functions and the overfitting experiment."""
