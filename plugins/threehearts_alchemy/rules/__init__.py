"""What happens in a cave. Files that import numpy or numba are imported only once a cave is wanted."""
