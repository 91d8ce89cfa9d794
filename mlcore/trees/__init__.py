"""Decision trees and regression trees."""
