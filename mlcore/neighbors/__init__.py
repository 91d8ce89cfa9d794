"""Learning by similarity: distances, k-NN, k-d trees and recommenders."""
