from sklearn.linear_model import LogisticRegression


def unpenalised(**settings):
    """scikit-learn's logistic regression. From version 1.10 its penalty is alpha, which is 1/C."""
    penalty = {"alpha": 1e-12} if "alpha" in LogisticRegression().get_params() else {"C": 1e12}
    return LogisticRegression(**penalty, **settings)
