"""`bunsu import`: a bundle from models that Sockeye 2 or Sockeye 3 trained elsewhere."""
