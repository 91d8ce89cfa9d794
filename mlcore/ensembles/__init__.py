"""Many models together: bagging, random forests, AdaBoost and gradient boosting."""
