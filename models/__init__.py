"""The three trained networks, and the code that draws their data and trains them."""
