"""Going back: undo, amendments and save points."""
