"""Linear models: the perceptron, linear and logistic regression, regularisation and transforms."""
