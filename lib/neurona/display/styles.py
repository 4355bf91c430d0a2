"""The line style of each data split, the same in every figure: `ax.plot(losses, **TRAINING)`."""

TRAINING = {"color": "#0072b2", "linestyle": "-"}
VALIDATION = {"color": "#d55e00", "linestyle": "--"}
TEST = {"color": "#009e73", "linestyle": ":"}
